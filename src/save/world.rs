//! A world as data. A loaded one has the same handles, gives out the same ones next, and answers
//! queries in the same order.

use hecs::{ColumnBatchType, Entity, EntityBuilder, World};
use serde::{Deserialize, Serialize};

use super::saves::Column;

#[derive(Serialize, Deserialize)]
pub(super) struct SavedWorld {
    /// Queries go by this order, so those with no entities are here too.
    pub archetypes: Vec<SavedArchetype>,
    free: Vec<Entity>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedArchetype {
    pub components: Vec<String>,
    /// Each entity with the text of each of those components.
    pub rows: Vec<(Entity, Vec<String>)>,
}

/// Why a saved world cannot be built.
pub(super) enum Flaw {
    Damaged,
    Changed(String),
}

impl SavedWorld {
    pub fn of(world: &World, columns: &[Column]) -> Result<Self, String> {
        let mut entities = world.iter();
        let mut archetypes = Vec::new();
        for archetype in world.archetypes() {
            let own: Vec<_> =
                columns.iter().filter(|it| archetype.has_dynamic(it.type_id)).collect();
            let mut rows = Vec::new();
            // A world lists its entities one archetype after another.
            for entity in entities.by_ref().take(archetype.len() as usize) {
                let encode = |Column { codec, encode, .. }: &&Column| {
                    let name = &codec.name;
                    encode(codec, entity).map_err(|reason| {
                        format!("the `{name}` of {:?}: {reason}", entity.entity())
                    })
                };
                rows.push((entity.entity(), own.iter().map(encode).collect::<Result<_, _>>()?));
            }
            let components = own.iter().map(|column| column.codec.name.to_string()).collect();
            archetypes.push(SavedArchetype { components, rows });
        }
        Ok(Self { archetypes, free: world.freelist().collect() })
    }

    /// Fills an empty world.
    pub fn build(&self, world: &mut World, columns: &[Column]) -> Result<(), Flaw> {
        // Spawns take their handles from the end of the free list.
        let rows = self.archetypes.iter().flat_map(|archetype| &archetype.rows);
        let handles: Vec<_> =
            self.free.iter().copied().chain(rows.rev().map(|row| row.0)).collect();
        let mut is_seen = vec![false; handles.len()];
        for entity in &handles {
            // Every index is either live or free, so no save can ask for a larger table than it is.
            if is_seen
                .get_mut(entity.id() as usize)
                .is_none_or(|seen| std::mem::replace(seen, true))
            {
                return Err(Flaw::Damaged);
            }
        }
        world.set_freelist(&handles);
        for archetype in &self.archetypes {
            archetype.build(world, columns)?;
        }
        Ok(())
    }
}

impl SavedArchetype {
    fn build(&self, world: &mut World, columns: &[Column]) -> Result<(), Flaw> {
        let mut own = Vec::new();
        let mut types = ColumnBatchType::new();
        for name in &self.components {
            match columns.iter().find(|column| *column.codec.name == **name) {
                Some(column) => {
                    (column.add_type)(&mut types);
                    own.push(column);
                }
                None if self.rows.is_empty() => {}
                None => {
                    return Err(Flaw::Changed(format!(
                        "it has the component `{name}`, which is not registered"
                    )));
                }
            }
        }
        if self.rows.is_empty() {
            world.spawn_column_batch(types.into_batch(0).build().map_err(|_| Flaw::Damaged)?);
        }
        let mut builder = EntityBuilder::new();
        for (entity, texts) in &self.rows {
            if texts.len() != own.len() {
                return Err(Flaw::Damaged);
            }
            for (Column { codec, add, .. }, text) in own.iter().zip(texts) {
                add(codec, text, &mut builder).map_err(|reason| {
                    Flaw::Changed(format!(
                        "the `{}` of {entity:?} cannot be read: {reason}",
                        codec.name
                    ))
                })?;
            }
            world.spawn(builder.build());
        }
        Ok(())
    }
}
