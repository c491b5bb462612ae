//! The `atomic_uint` uniforms of a shader, and the buffers that hold them.

use std::cell::RefCell;
use std::ptr::null_mut;
use std::rc::Rc;

use super::Shader;
use super::uniform_blocks::Block;
use super::uniforms::is_named;
use crate::opengl::object::{Name, Object};
use crate::opengl::{AsStorage, Feature, Result};

/// The counters that share one `layout(binding = n)`, and so one buffer.
pub(super) struct CounterBinding {
    binding: u32,
    names: Vec<String>,
    block: Block,
}

/// Records the counter that is the program's active uniform number `uniform_index`.
pub(super) fn add(
    bindings: &mut Vec<CounterBinding>,
    program: &Object<glow::Program>,
    uniform_index: u32,
    name: String,
) -> Result<()> {
    program.context.require(Feature::AtomicCounters)?;
    let [binding, size] = binding_and_size(program, uniform_index);
    let binding = binding as u32;
    match bindings.iter_mut().find(|known| known.binding == binding) {
        Some(known) => known.names.push(name),
        None => {
            let block =
                Block { name: name.clone(), size: size as usize, buffer: RefCell::default() };
            bindings.push(CounterBinding { binding, names: vec![name], block });
        }
    }
    Ok(())
}

/// Asks GL for a counter's binding point, and for the bytes that the buffer there must have.
fn binding_and_size(program: &Object<glow::Program>, uniform_index: u32) -> [i32; 2] {
    use glow::*;
    let (gl, program) = (program.context.gl(), program.name.number());
    let (mut buffer_index, mut binding, mut size) = (0, 0, 0);
    // SAFETY: OpenGL ES 3.1 has the first set of calls and OpenGL 4.2 the second, and atomic
    // counters need those versions. Each call reads one number and writes one.
    unsafe {
        if gl.version.es {
            let ask = |interface, index, name: u32, answer: &mut i32| {
                gl.get_program_resource(program, interface, index, 1, &name, 1, null_mut(), answer);
            };
            ask(UNIFORM, uniform_index, ATOMIC_COUNTER_BUFFER_INDEX, &mut buffer_index);
            ask(ATOMIC_COUNTER_BUFFER, buffer_index as u32, BUFFER_BINDING, &mut binding);
            ask(ATOMIC_COUNTER_BUFFER, buffer_index as u32, BUFFER_DATA_SIZE, &mut size);
        } else {
            let name = UNIFORM_ATOMIC_COUNTER_BUFFER_INDEX;
            gl.get_active_uniforms(program, 1, &uniform_index, name, &mut buffer_index);
            let ask = |name, answer: &mut i32| {
                gl.get_active_atomic_counter_buffer(program, buffer_index as u32, name, answer);
            };
            ask(ATOMIC_COUNTER_BUFFER_BINDING, &mut binding);
            ask(ATOMIC_COUNTER_BUFFER_DATA_SIZE, &mut size);
        }
    }
    [binding, size]
}

impl Shader {
    /// Gives a buffer to the `atomic_uint` called `name`, and to every other counter with the same
    /// `layout(binding = n)`. Each counter is the `u32` at its own `offset` in the buffer.
    ///
    /// The buffer is usually an [`AtomicCounterBuffer`](crate::opengl::AtomicCounterBuffer). The
    /// shader does not keep it alive.
    pub fn set_atomic_counters(&self, name: &str, buffer: &impl AsStorage) -> Result<()> {
        self.context().check_owns("atomic counter buffer", &buffer.buffer().object.context)?;
        let has_name = |found: &&CounterBinding| found.names.iter().any(|own| is_named(own, name));
        match self.writable.counters.iter().find(has_name) {
            Some(found) => *found.block.buffer.borrow_mut() = Rc::downgrade(buffer.buffer()),
            None => self.check_spelling(name),
        }
        Ok(())
    }

    pub(super) fn bind_atomic_counters(&self) -> Result<()> {
        let gl = self.context().gl();
        for CounterBinding { binding, block, .. } in &self.writable.counters {
            let buffer = self.buffer_of(block, block.size)?;
            gl.bind_buffer_base(glow::ATOMIC_COUNTER_BUFFER, *binding, Some(buffer.object.name));
            gl.trace.note(&block.name);
            buffer.written_by_gpu.set(true);
        }
        Ok(())
    }
}
