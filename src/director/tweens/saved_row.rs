//! A tween's row as data.
//!
//! The type of a tweened value need not have serde. So each value is saved inside a copy of its
//! component, and the lens takes it out again.

use serde::{Deserialize, Serialize};

use super::course::{Course, Detour};
use super::home::{Home, RESOURCES, WriteContext};
use super::lens::Lens;
use super::row::Row;
use super::timing::Timing;
use crate::director::journal::recorder::Recorder;
use crate::director::journal::registry::Codec;
use crate::director::time::Time;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedRow {
    from: String,
    to: String,
    last_written: Option<String>,
    /// Where it starts, how long it takes, and where it rejoins the course.
    detour: Option<(String, Time, Time)>,
    /// The reading of its clock at its start.
    start: Time,
    length: Time,
    pub leg: Time,
}

fn codec<L: Lens>(entity: hecs::Entity) -> Result<Codec, String> {
    let registry = Recorder::current().ok_or("there is no save under way")?.registry();
    registry.codec::<L::Component>(entity == RESOURCES).cloned()
}

impl SavedRow {
    /// `None` if the component has gone.
    pub(super) fn of<L: Lens>(
        row: &Row<L>,
        last_written: Option<&L::Value>,
        cx: &mut WriteContext<'_>,
    ) -> Result<Option<Self>, String> {
        let saved = L::Home::with(cx, row.entity, |component| {
            let codec = codec::<L>(row.entity)?;
            let mut holding = |value: &L::Value| {
                let own = row.lens.read(component);
                row.lens.write(component, value.clone());
                let text = (codec.encode)(component);
                row.lens.write(component, own);
                text
            };
            let detour = row.course.as_ref().and_then(|course| course.detour.as_ref());
            Ok(Self {
                from: holding(&row.from)?,
                to: holding(&row.to)?,
                last_written: last_written.map(&mut holding).transpose()?,
                detour: match detour {
                    Some(it) => Some((holding(&it.from)?, it.length, it.rejoins_at)),
                    None => None,
                },
                start: row.timing.start(),
                length: row.timing.length(),
                leg: row.course.as_ref().map_or(0, |course| course.leg),
            })
        });
        saved.transpose()
    }

    fn value<L: Lens>(entity: hecs::Entity, lens: &L, text: &str) -> Result<L::Value, String> {
        Ok(lens.read(&mut codec::<L>(entity)?.read::<L::Component>(text)?))
    }

    /// The value that it starts from.
    pub fn start_value<L: Lens>(&self, entity: hecs::Entity, lens: &L) -> Result<L::Value, String> {
        Self::value(entity, lens, &self.from)
    }

    /// Brings a new row to the saved state. Returns what it last wrote, if that was saved.
    pub fn apply<L: Lens>(&self, row: &mut Row<L>) -> Result<Option<L::Value>, String> {
        let value = |row: &Row<L>, text| Self::value(row.entity, &row.lens, text);
        row.to = value(row, &self.to)?;
        row.timing = Timing::new(row.timing.clock(), self.start, self.length, row.timing.ease());
        if let Some((from, length, rejoins_at)) = &self.detour
            && let Some(mut course) = row.course.take()
        {
            let from = value(row, from)?;
            let route = Course::direct(&course, &from, &row.value_along(&course, *rejoins_at));
            course.detour = Some(Detour { from, route, length: *length, rejoins_at: *rejoins_at });
            row.course = Some(course);
        }
        self.last_written.as_deref().map(|text| value(row, text)).transpose()
    }
}
