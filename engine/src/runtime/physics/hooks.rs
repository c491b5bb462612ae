//! Our changes to rapier's contacts, before it solves them.

use rapier2d::prelude::*;
use rustc_hash::FxHashMap;

use super::bounces::Bounces;
use super::seams::Seams;

#[derive(Default)]
pub(super) struct Hooks {
    /// For each body that goes where its parent goes, the dynamic body above it.
    pub carriers: FxHashMap<RigidBodyHandle, RigidBodyHandle>,
    pub seams: Seams,
    pub bounces: Bounces,
}

impl PhysicsHooks for Hooks {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let [first, second] = [context.rigid_body1, context.rigid_body2];
        let carrier = |body: Option<RigidBodyHandle>| self.carriers.get(&body?).copied();
        // It would push its carrier away, follow, and push again.
        if carrier(first) == second || carrier(second) == first {
            return context.rigid_mut().map_or((), |manifold| manifold.solver_contacts.clear());
        }
        self.seams.smooth(context);
        self.bounces.note_impact(context);
    }
}

/// Has rapier show us a collider's contacts. That slows them, so most colliders go without.
pub(super) fn watch(collider: &mut Collider) {
    collider.set_active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
}
