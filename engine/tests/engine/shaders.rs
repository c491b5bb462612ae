//! Shader files, their errors, their inputs, and reloading them.

use std::time::{Duration, Instant, SystemTime};

use filbert::prelude::*;

use crate::support::*;

const MAIN: &str = "#type vertex\n#include \"fullscreen.glsl\"\n#type fragment\n#include \"lib/tint.glsl\"\n\
                    out vec4 o_Color;\nvoid main() { o_Color = tint(); }\n";

fn tint(body: &str) -> String {
    format!("// A colour, à la carte\n\nvec4 tint() {{ return {body}; }}\n")
}

#[test]
fn a_compile_error_gives_the_line_in_the_included_file() {
    let (gl, folder) = (Gl::new(), Folder::new());
    folder.write("lib/tint.glsl", tint("nonsense"));
    let source = ShaderSource::load(folder.write("main.glsl", MAIN)).unwrap().define("EXTRA");
    assert_fails(Shader::new(&gl, &source), &["fragment", "tint.glsl:3:", "nonsense"]);
}

#[test]
fn a_file_that_is_included_by_two_names_is_read_once() {
    let lit = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../shaders/lit.glsl");
    let [by_place, built_in] = [lit, "filbert:/shaders/lit.glsl".into()]
        .map(|path| ShaderSource::load(path).unwrap().glsl(Stage::Fragment));
    assert_eq!(by_place, built_in);
}

#[test]
fn a_byte_order_mark_crlf_and_trailing_spaces_change_nothing() {
    let folder = Folder::new();
    let load = |save: fn(&str) -> String| {
        folder.write("lib/tint.glsl", save(&tint("vec4(1)")));
        let source = ShaderSource::load(folder.write("main.glsl", save(MAIN))).unwrap();
        [Stage::Vertex, Stage::Fragment].map(|stage| source.glsl(stage))
    };
    assert_eq!(
        load(|text| format!("\u{feff}{}", text.replace('\n', " \t\r\n"))),
        load(str::to_owned)
    );
}

#[test]
fn a_broken_structure_is_named() {
    let folder = Folder::new();
    let path = folder.write("main.glsl", MAIN);
    assert_fails(ShaderSource::load(&path), &["main.glsl:4", "lib/tint.glsl", "not found"]);
    folder.write("lib/tint.glsl", "\n#include \"../lib/tint.glsl\"");
    assert_fails(ShaderSource::load(&path), &["tint.glsl:2", "loop"]);
    assert_fails(ShaderSource::parse("a.glsl", "#type vertex\n"), &["#type fragment"]);
    assert_fails(ShaderSource::parse("a.glsl", "\n#type mesh\n"), &["a.glsl:2", "mesh"]);
}

#[test]
fn uniforms_and_blocks_are_checked_but_an_unused_one_is_no_error() {
    let gl = Gl::new();
    let target = gl.screen(1, 1);
    let shader = gl.fullscreen_shader(
        "uniform float u_Red, u_Unused; layout(std140) uniform Block { vec4 first, second; };
         out vec4 o; void main() { o = vec4(u_Red, second.yzw); }",
    );
    shader.set_uniform("u_Unused", 1.0).unwrap();
    shader.set_uniform("u_Red", 0.2).unwrap();
    assert_fails(shader.set_uniform("u_Red", 1), &["`u_Red` as float", "int"]);

    let draw = || gl.fill(RenderCommand::new(&target), &shader);
    assert_fails(draw(), &["`Block`", "never set"]);
    let block = UniformBuffer::new(&gl, &[0.0_f32; 4]).unwrap();
    shader.set_uniform_buffer("Block", &block).unwrap();
    assert_fails(draw(), &["needs 32 bytes", "has 16"]);
    block.set_data(&[[0.0_f32; 4], [0.0, 0.4, 0.6, 1.0]]).unwrap();
    draw().unwrap();
    assert_pixel(pixel(&target, 0, 0), [51, 102, 153, 255]);
}

#[test]
fn every_uniform_type_is_set_alone_and_in_an_array() {
    let gl = Gl::new();
    let target = gl.target(1, 1, &[TextureFormat::Rgba32F]);
    let check = |glsl: &str, last: &str, value: Uniform, expected: f32| {
        let shader = gl.fullscreen_shader(&format!(
            "uniform {glsl} u, u_K[3]; out vec4 o;
             void main() {{ o = vec4(u{last}, u_K[0]{last}, u_K[1]{last}, u_K[2]{last}); }}"
        ));
        shader.set_uniform("u", value).unwrap();
        shader.set_uniform("u_K", value).unwrap();
        gl.fill(RenderCommand::new(&target), &shader).unwrap();
        let found = || target.read_pixel::<[f32; 4]>(0, 0, 0).unwrap();
        assert_eq!(found(), [expected, expected, 0.0, 0.0], "{glsl}");
        shader.set_uniform_array("u_K[1]", &[value; 5]).unwrap();
        gl.fill(RenderCommand::new(&target), &shader).unwrap();
        assert_eq!(found(), [expected; 4], "{glsl}");
    };
    macro_rules! vectors {
        ($($scalar:literal, $prefix:literal, $zero:expr, $value:expr => $expected:expr;)*) => {$(
            check($scalar, "", $value.into(), $expected);
            check(concat!($prefix, "vec2"), ".y", [$zero, $value].into(), $expected);
            check(concat!($prefix, "vec3"), ".z", [$zero, $zero, $value].into(), $expected);
            check(concat!($prefix, "vec4"), ".w", [$zero, $zero, $zero, $value].into(), $expected);
        )*};
    }
    vectors! {
        "float", "", 0.0_f32, 2.5_f32 => 2.5;
        "int", "i", 0, -3 => -3.0;
        "uint", "u", 0_u32, 7_u32 => 7.0;
        "bool", "b", false, true => 1.0;
    }
    macro_rules! matrices {
        ($($columns:literal x $rows:literal),*) => {$(
            let matrix = glm::TMat::<f32, $rows, $columns>::from_fn(|row, column| (10 * column + row) as f32);
            let last = format!("[{}][{}]", $columns - 1, $rows - 2);
            check(concat!("mat", $columns, "x", $rows), &last, matrix.into(), (10 * $columns + $rows - 12) as f32);
        )*};
    }
    matrices!(2 x 2, 2 x 3, 2 x 4, 3 x 2, 3 x 3, 3 x 4, 4 x 2, 4 x 3, 4 x 4);
}

#[test]
fn the_library_knows_a_shader_by_its_files_stem() {
    let (gl, mut library) = (Gl::new(), ShaderLibrary::new());
    library.load(&gl, "filbert:/shaders/demos/triangle.glsl").unwrap();
    assert_eq!(library.get("triangle").unwrap().attributes().len(), 2);
    assert_fails(
        library.load(&gl, "filbert:/shaders/demos/triangle.glsl"),
        &["already", "triangle"],
    );
    assert_fails(library.get("square"), &["square"]);
}

#[test]
fn saving_an_include_reloads_it_and_a_broken_edit_keeps_the_last_good_program() {
    let (gl, folder) = (Gl::new(), Folder::new());
    folder.write("lib/tint.glsl", tint("vec4(1, 0, 0, 1)"));
    let (target, mut frame) = (gl.screen(1, 1), Frame::new());
    frame.submit_post_effect(&Handle::new(Effect::new(folder.write("main.glsl", MAIN))));
    let mut renderer = SceneRenderer::new(&gl, RenderSettings::default()).unwrap();
    renderer.render(&frame, &target).unwrap();
    assert_eq!(pixel(&target, 0, 0), [255, 0, 0, 255]);

    let mut save = |body: &str, date: u64| {
        let file =
            std::fs::File::options().write(true).open(folder.write("lib/tint.glsl", tint(body)));
        file.unwrap().set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(date)).unwrap();
        let start = Instant::now();
        while !renderer.reload_shaders() {
            assert!(start.elapsed().as_secs() < 60, "the shader was never reloaded");
            std::thread::sleep(Duration::from_millis(20));
        }
        renderer.render(&frame, &target).unwrap();
        (pixel(&target, 0, 0), renderer.shader_errors().any(|error| error.contains("tint.glsl:3")))
    };
    assert_eq!(save("vec4(0, 1, 0, 1)", 1000), ([0, 255, 0, 255], false));
    assert_eq!(save("oops", 2000), ([0, 255, 0, 255], true));
    assert_eq!(save("vec4(0, 0, 1, 1)", 3000), ([0, 0, 255, 255], false));
}

#[test]
fn an_include_counts_only_where_it_is_compiled() {
    let (gl, folder) = (Gl::new(), Folder::new());
    folder.write("lib/tint.glsl", tint("vec4(0, 1, 0, 1)"));
    let compile = |includes: &str| {
        let text = MAIN.replace("#include \"lib/tint.glsl\"", includes);
        Shader::new(&gl, &ShaderSource::load(folder.write("main.glsl", text)).unwrap())
    };
    let [ours, missing] =
        ["lib/tint.glsl", "missing.glsl"].map(|name| format!("#include \"{name}\""));
    for includes in [
        format!("/*\n{missing}\n#type mesh\n*/\n{ours}"),
        format!("// /*\n{ours} /* a note */\n// */"),
        format!("#ifdef OFF\n{missing}\n#endif\n{ours}"),
        format!("#if 0\n{ours}\n#else\n{ours}\n#endif"),
        format!("#if 1\n{ours}\n#endif\n{ours}"),
        format!("#extension GL_GOOGLE_include_directive : require\n{ours}"),
        format!("{ours}\n#extension GL_EXT_unheard_of : warn"),
    ] {
        let target = gl.screen(1, 1);
        gl.fill(RenderCommand::new(&target), &compile(&includes).unwrap()).unwrap();
        assert_eq!(pixel(&target, 0, 0), GREEN, "{includes}");
    }
    assert_fails(
        compile(&format!("#if 1\n{missing}\n#endif\n{ours}")),
        &["main.glsl:5", "missing.glsl"],
    );
}

#[test]
fn a_tutorials_old_version_line_works_with_our_includes() {
    let gl = Gl::new();
    for version in ["130", "140", "150", "150 core", "300 es", "330 compatibility"] {
        gl.shader(&format!(
            "#type vertex\n#version {version}\n#include \"mesh_vertex.glsl\"\n\
             void main() {{ emitVertex(a_Position, a_Normal); }}\n\
             #type fragment\n#version {version}\nout highp vec4 o; void main() {{ o = vec4(1); }}"
        ));
    }
}
