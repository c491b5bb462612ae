//! Checking a vertex array's layouts: against the driver's limits, each other, and a shader.

use std::cell::RefCell;
use std::ops::Range;

use super::shader::{PlacedElement, ShaderIdentity, place};
use super::{Context, GlError, IS_WEBGL, Result, Shader, VertexArray, VertexBuffer};
use crate::spec::{BufferElement, Support};

/// The shaders that are known to match a vertex array, so that each is checked only once.
#[derive(Default)]
pub(super) struct CheckedShaders(RefCell<Vec<ShaderIdentity>>);

impl VertexArray {
    /// Checks that the layouts give `shader` every input that it reads. Each draw does this too.
    pub fn check_against(&self, shader: &Shader) -> Result<()> {
        let mut checked = self.checked_shaders.0.borrow_mut();
        if !checked.iter().any(|identity| identity.is(shader)) {
            shader.check_elements(&self.elements().collect::<Vec<_>>())?;
            checked.retain(ShaderIdentity::is_alive);
            checked.push(shader.identity());
        }
        Ok(())
    }

    pub(super) fn next_free_location(&self) -> u32 {
        self.elements().map(|placed| placed.locations.end).max().unwrap_or(0)
    }

    pub(super) fn check_new_buffer(
        &self,
        first_location: u32,
        buffer: &VertexBuffer,
    ) -> Result<()> {
        let (context, layout) = (&self.object.context, buffer.layout());
        context.check_owns("vertex buffer", &buffer.buffer.object.context)?;
        if layout.elements().is_empty() {
            return Err(GlError::MissingLayout);
        }
        buffer.check_whole_vertices(buffer.size())?;
        GlError::check_limit(
            "the stride",
            layout.stride() as usize,
            context.limits().vertex_stride,
        )?;

        for placed in place(layout, first_location) {
            check_scalar(context, placed.element)?;
            check_alignment(context, placed.element, layout.stride())?;
            self.check_locations_are_free(&placed)?;
        }
        Ok(())
    }

    fn check_locations_are_free(&self, new: &PlacedElement) -> Result<()> {
        let Range { start, end } = new.locations;
        let limit = self.object.context.limits().attribute_locations;
        GlError::check_limit("the number of attribute locations", end as usize, limit)?;
        for old in self.elements() {
            if old.locations.start < end && start < old.locations.end {
                return Err(GlError::LocationTaken {
                    name: new.element.name().into(),
                    location: start.max(old.locations.start),
                    other: old.element.name().into(),
                });
            }
        }
        Ok(())
    }

    fn elements(&self) -> impl Iterator<Item = PlacedElement<'_>> {
        self.vertex_buffers.iter().flat_map(|(buffer, location)| place(buffer.layout(), *location))
    }
}

fn check_scalar(context: &Context, element: &BufferElement) -> Result<()> {
    let (version, data_type) = (context.version(), element.data_type());
    let is_desktop_since = |major, minor| !version.es && version.number >= [major, minor];
    let is_supported = match data_type.shape().0.support() {
        Support::Everywhere => true,
        Support::Desktop(major, minor) => is_desktop_since(major, minor),
        Support::DesktopOrEs(major, minor) => {
            is_desktop_since(major, minor) || version.es && !IS_WEBGL
        }
    };
    if is_supported {
        return Ok(());
    }
    Err(GlError::UnsupportedAttribute { name: element.name().into(), data_type, version })
}

fn check_alignment(context: &Context, element: &BufferElement, stride: u32) -> Result<()> {
    let (offset, alignment) = (element.offset(), element.data_type().alignment());
    let is_aligned = offset.is_multiple_of(alignment) && stride.is_multiple_of(alignment);
    if is_aligned || context.limits().unaligned_attributes {
        return Ok(());
    }
    Err(GlError::UnalignedAttribute { name: element.name().into(), offset, stride, alignment })
}
