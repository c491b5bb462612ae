//! Our changes to rapier's contacts, before it solves them.

use rapier2d::prelude::*;
use rustc_hash::FxHashMap;

use super::bounces::Bounces;
use super::filters::OneWay;
use super::seams::Seams;

#[derive(Default)]
pub(super) struct Hooks {
    /// Maps each body that follows its parent to the dynamic ancestor that carries it.
    pub carriers: FxHashMap<RigidBodyHandle, RigidBodyHandle>,
    pub one_way: OneWay,
    pub seams: Seams,
    pub bounces: Bounces,
}

impl PhysicsHooks for Hooks {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        self.one_way.filter_contact_pair(context)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let [first, second] = [context.rigid_body1, context.rigid_body2];
        let carrier = |body: Option<RigidBodyHandle>| self.carriers.get(&body?).copied();
        // A carried body would push its carrier away, follow it, and push again.
        if carrier(first) == second || carrier(second) == first {
            if let Some(manifold) = context.rigid_mut() {
                manifold.solver_contacts.clear();
            }
            return;
        }
        self.seams.smooth(context);
        self.bounces.record_impact(context);
    }
}

/// Makes rapier call our hook for a collider's contacts. That slows them, so most colliders go
/// without.
pub(super) fn enable_contact_hook(collider: &mut Collider) {
    collider.set_active_hooks(collider.active_hooks() | ActiveHooks::MODIFY_SOLVER_CONTACTS);
}
