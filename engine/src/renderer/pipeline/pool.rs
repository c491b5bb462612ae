//! The pool of render targets that all passes share. A target keeps its contents for as long as
//! frames go on asking for it.

use std::rc::Rc;
use std::sync::Arc;

use crate::opengl::{Context, Framebuffer};
use crate::renderer::{Result, TargetStatistics};
use crate::spec::FramebufferSpecification;

#[derive(Default)]
pub(in crate::renderer) struct Pool {
    /// The targets of this frame come first, in the order that they were asked for.
    targets: Vec<Pooled>,
    in_use: usize,
    /// The number of the current frame, counting from 1.
    pub frame: u64,
}

struct Pooled {
    framebuffer: Rc<Framebuffer>,
    name: Arc<str>,
    last_frame: u64,
    /// Whether the frame before `last_frame` asked for it too.
    is_kept: bool,
}

impl Pool {
    /// A target outlives one frame that does not ask for it. So a renderer can draw to two outputs
    /// in turn, such as a window and a minimap, without building anything.
    pub fn begin_frame(&mut self) {
        self.frame += 1;
        self.in_use = 0;
    }

    pub fn end_frame(&mut self) {
        self.targets.retain(|target| target.last_frame + 1 >= self.frame);
    }

    pub fn get(
        &mut self,
        context: &Context,
        specification: &FramebufferSpecification,
    ) -> Result<Rc<Framebuffer>> {
        let is_wanted = |target: &Pooled| target.framebuffer.specification() == specification;
        let mut place = match self.targets.iter().position(is_wanted) {
            Some(place) => place,
            None => self.add(context, specification)?,
        };
        if place >= self.in_use {
            self.targets.swap(place, self.in_use);
            place = self.in_use;
            let Pooled { last_frame, is_kept, .. } = &mut self.targets[place];
            *is_kept = std::mem::replace(last_frame, self.frame) + 1 == self.frame;
            self.in_use += 1;
        }
        // Its last user may have left another level or layer selected.
        let framebuffer = self.targets[place].framebuffer.clone();
        framebuffer.select_level(0)?;
        Ok(framebuffer)
    }

    fn add(
        &mut self,
        context: &Context,
        specification: &FramebufferSpecification,
    ) -> Result<usize> {
        // While a window is being resized, this keeps old sizes from piling up.
        let name = specification.label.as_str();
        self.targets.retain(|target| &*target.name != name || target.last_frame + 1 >= self.frame);
        let framebuffer = Rc::new(Framebuffer::new(context, specification.clone())?);
        self.targets.push(Pooled {
            framebuffer,
            name: name.into(),
            last_frame: self.frame,
            is_kept: false,
        });
        Ok(self.targets.len() - 1)
    }

    pub fn in_use(&self) -> impl Iterator<Item = &Rc<Framebuffer>> {
        self.targets[..self.in_use].iter().map(|target| &target.framebuffer)
    }

    /// Whether a target is as the last frame left it.
    pub fn is_kept(&self, framebuffer: &Framebuffer) -> bool {
        self.targets
            .iter()
            .any(|target| target.is_kept && std::ptr::eq(&*target.framebuffer, framebuffer))
    }

    /// The target of this name, if this frame has asked for it.
    pub fn find(&self, name: &str) -> Option<&Rc<Framebuffer>> {
        self.in_use().find(|target| target.specification().label == name)
    }

    pub fn statistics(&self) -> impl Iterator<Item = TargetStatistics> {
        self.targets[..self.in_use].iter().map(|target| TargetStatistics {
            name: target.name.clone(),
            size: target.framebuffer.size(),
            bytes: target.framebuffer.specification().memory(),
        })
    }
}
