//! The shape of a trigger.

#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub corner: [f32; 2],
    pub size: [f32; 2],
}

impl Area {
    pub fn far_corner(&self) -> [f32; 2] {
        [0, 1].map(|i| self.corner[i] + self.size[i])
    }

    pub fn contains(&self, at: [f32; 2]) -> bool {
        (0..2).all(|i| (self.corner[i]..self.far_corner()[i]).contains(&at[i]))
    }

    /// How far along a straight move it is first inside, from 0 to 1.
    pub fn entered_at(&self, from: [f32; 2], to: [f32; 2]) -> Option<f32> {
        let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
        for i in (0..2).filter(|i| from[*i] != to[*i]) {
            let [a, b] = [self.corner, self.far_corner()]
                .map(|edge| (edge[i] - from[i]) / (to[i] - from[i]));
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        }
        let half_way = [0, 1].map(|i| from[i] + (to[i] - from[i]) * (enters + leaves) / 2.0);
        (enters < leaves && self.contains(half_way)).then_some(enters)
    }
}
