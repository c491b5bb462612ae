//! Collision layers: from their names to one bit each.

use crate::scene::{CollisionLayerComponent, EntityId, Scene};

const DEFAULT_BIT: u32 = 1;

/// The names of the collision layers. A layer's index is its bit.
pub struct Layers(Vec<String>);

impl Default for Layers {
    fn default() -> Self {
        Self(vec![CollisionLayerComponent::DEFAULT.into()])
    }
}

impl Layers {
    /// The bit of the layer that an entity's colliders are on, and those of the layers they meet.
    pub fn bits_of(&mut self, scene: &mut Scene, entity: EntityId) -> [u32; 2] {
        let holder = scene
            .lineage(entity)
            .find(|above| scene.entities.has::<&CollisionLayerComponent>(*above));
        let Some(CollisionLayerComponent { layer, ignores }) =
            holder.and_then(|holder| scene.read(holder).ok())
        else {
            return [DEFAULT_BIT, u32::MAX];
        };
        let own = self.bit(&layer, scene).unwrap_or(DEFAULT_BIT);
        let ignored = ignores.iter().filter_map(|name| self.bit(name, scene));
        [own, !ignored.fold(0, |all, bit| all | bit)]
    }

    fn bit(&mut self, name: &str, scene: &mut Scene) -> Option<u32> {
        let index = self.0.iter().position(|known| known == name).unwrap_or(self.0.len());
        if index == u32::BITS as usize {
            scene.assets.warn_once(format!(
                "the collision layer `{name}` is ignored: a scene may have up to 32"
            ));
            return None;
        }
        let twin = self.0.iter().find(|known| known.eq_ignore_ascii_case(name));
        if let Some(twin) = twin.filter(|_| index == self.0.len()) {
            scene
                .assets
                .warn_once(format!("`{twin}` and `{name}` are two collision layers: case counts"));
        }
        self.0.extend((index == self.0.len()).then(|| name.into()));
        Some(1 << index)
    }
}
