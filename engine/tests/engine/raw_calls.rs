//! Calling a GL function that Filbert does not wrap.

#![expect(unsafe_code, reason = "this is what a user's own GL calls look like")]

use filbert::prelude::*;

use crate::support::*;

#[test]
fn our_state_is_set_again_after_a_users_own_calls() {
    let gl = Gl::new();
    let (target, shader) =
        (gl.screen(2, 1), gl.fullscreen_shader("out vec4 o; void main() { o = vec4(1); }"));
    gl.fill(RenderCommand::new(&target), &shader).unwrap();

    type Function<A> = Option<unsafe extern "system" fn(A)>;
    type Four<A> = Option<unsafe extern "system" fn(A, A, A, A)>;
    type Test = Option<unsafe extern "system" fn(u32) -> u8>;
    // SAFETY: these are the signatures in the specification, and no argument is a pointer.
    unsafe {
        let is_program: Test = std::mem::transmute(gl.function_address(c"glIsProgram"));
        assert_eq!(is_program.unwrap()(shader.gl_name()), 1);
        let clear: Function<u32> = std::mem::transmute(gl.function_address(c"glClear"));
        let use_program: Function<u32> = std::mem::transmute(gl.function_address(c"glUseProgram"));
        let color_mask: Four<u8> = std::mem::transmute(gl.function_address(c"glColorMask"));
        let viewport: Four<i32> = std::mem::transmute(gl.function_address(c"glViewport"));
        assert_ne!(target.gl_name(), 0);
        clear.unwrap()(0x4000);
        use_program.unwrap()(0);
        color_mask.unwrap()(0, 0, 0, 0);
        viewport.unwrap()(0, 0, 1, 1);
    }
    gl.forget_state();
    assert_eq!(sketch(&target), "..");
    gl.fill(RenderCommand::new(&target), &shader).unwrap();
    assert_eq!(sketch(&target), "##");
}
