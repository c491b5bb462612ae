//! A geometry shader: each vertex goes in as a point, and comes out as a line along its normal.

use filbert::prelude::*;

use super::Demo;
use super::common::{BACKGROUND, Props};

pub struct Normals {
    props: Props,
    matte: Shader,
    normals: Shader,
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Normals> {
    Ok(Normals {
        props: Props::new(context)?,
        matte: Shader::load(context, "filbert:/shaders/demos/matte.glsl")?,
        normals: Shader::load(context, "filbert:/shaders/demos/normals.glsl")?,
    })
}

impl Layer for Normals {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let view = Props::camera(tick.time).view_projection(tick.target.aspect_ratio());
        let command = RenderCommand::new(tick.target).state(RenderState::OPAQUE);
        command.clear(BACKGROUND)?;
        self.props.draw(command, &self.matte, view)?;
        self.props.draw(command.primitive(Primitive::Points), &self.normals, view)
    }
}

impl Demo for Normals {}
