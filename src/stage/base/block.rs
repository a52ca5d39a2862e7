//! A box whose sides run along the axes.

/// Boxes that overlap by less than this only touch.
pub(crate) const SKIN: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Block {
    /// The corner with the least x and y.
    pub at: [f32; 2],
    pub size: [f32; 2],
}

impl Block {
    /// The smallest box that holds these points, if there are any.
    pub fn around(points: impl IntoIterator<Item = [f32; 2]>) -> Option<Self> {
        let mut points = points.into_iter();
        let first = points.next()?;
        let (low, high) = points.fold((first, first), |(low, high), point| {
            ([0, 1].map(|i| low[i].min(point[i])), [0, 1].map(|i| high[i].max(point[i])))
        });
        Some(Self { at: low, size: [0, 1].map(|i| high[i] - low[i]) })
    }

    pub fn end(&self, axis: usize) -> f32 {
        self.at[axis] + self.size[axis]
    }

    /// The corners with the least and the greatest x and y.
    pub fn corners(&self) -> [[f32; 2]; 2] {
        [self.at, [self.end(0), self.end(1)]]
    }

    pub fn middle(&self) -> [f32; 2] {
        [0, 1].map(|i| self.at[i] + self.size[i] / 2.0)
    }

    pub fn overlaps_on(&self, other: &Self, axis: usize) -> bool {
        self.end(axis).min(other.end(axis)) - self.at[axis].max(other.at[axis]) > SKIN
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.overlaps_on(other, 0) && self.overlaps_on(other, 1)
    }

    /// Whether they share any point, even on a side. A box of no size can touch another.
    pub fn touches(&self, other: &Self) -> bool {
        (0..2).all(|i| self.at[i] <= other.end(i) && other.at[i] <= self.end(i))
    }

    pub fn holds_middle_of(&self, other: &Self) -> bool {
        let middle = other.middle();
        (0..2).all(|i| (self.at[i]..self.end(i)).contains(&middle[i]))
    }

    pub fn grown(&self, by: f32) -> Self {
        Self { at: self.at.map(|at| at - by), size: self.size.map(|side| side + 2.0 * by) }
    }

    pub fn shifted(&self, by: [f32; 2]) -> Self {
        Self { at: [0, 1].map(|i| self.at[i] + by[i]), size: self.size }
    }

    /// The smallest box that holds both.
    pub fn joined(&self, other: &Self) -> Self {
        let at = [0, 1].map(|i| self.at[i].min(other.at[i]));
        Self { at, size: [0, 1].map(|i| self.end(i).max(other.end(i)) - at[i]) }
    }

    pub fn longer_side(&self) -> f32 {
        self.size[0].max(self.size[1])
    }
}
