//! A user's shader may take any name that the engine's includes have, and still gets all the light.

use std::collections::BTreeSet;

use filbert::prelude::*;

use crate::support::*;

/// A lit, shadowed scene whose shader has these lines in its two stages, above and below the includes.
fn picture(
    gl: &Gl,
    [above, vertex, fragment]: [&str; 3],
    effect: impl Fn(Effect) -> Effect,
) -> Vec<[u8; 4]> {
    let folder = Folder::new();
    let text = format!(
        "{above}\n#type vertex\n#include \"mesh_vertex.glsl\"\n{vertex}
        void main() {{ emitVertex(a_Position, a_Normal); }}
        #type fragment\n#include \"surface.glsl\"\n{fragment}
        #ifndef GAIN\n#define GAIN 1.0\n#endif
        void main() {{ Surface mine = defaultSurface(); mine.color.rgb *= GAIN; emitSurface(mine); }}"
    );
    let effect = Handle::new(effect(Effect::new(folder.write("mine.glsl", text))));
    let (mut frame, target, mut renderer) = (front_view(), gl.screen(16, 16), gl.scene_renderer());
    frame.submit(&cube(), &effect, placed([0.0, 0.0, -1.0], [8.0, 8.0, 1.0]));
    frame.submit(&cube(), &effect, placed([0.0; 3], [1.0; 3]));
    frame.submit_light(Light::directional([0.0, -1.0, -1.0], 1.0));
    frame.submit_light(Light::point([2.0, 0.0, 2.0], 9.0).color(Color::RED).casts_shadows(true));
    (renderer.settings.hdr, renderer.settings.shadow_size) = (false, 128);
    renderer.render(&frame, &target).unwrap();
    target.read_attachment(0).unwrap()
}

#[test]
fn declarations_macros_and_repeated_varyings_leave_the_light_as_it_is() {
    let gl = Gl::new();
    let expected = picture(&gl, [""; 3], |effect| effect);
    assert!(
        expected.iter().any(|pixel| pixel[0] > 200) && expected.iter().any(|pixel| pixel[0] < 100)
    );
    let cases = [
        ["#define N 4\n#define alpha(x) x\n#define cascade 1\n#define PI 3", "", ""],
        [
            "struct Shading { int a; }; float BRDF; vec3 D_GGX(float a, float b) { return vec3(a); }",
            "",
            "",
        ],
        ["", "", "struct Light { float a; }; uniform Light Lights[2], u_Sun;"],
        ["", "layout(location = 0) in vec3 a_Position;", "in vec3 v_Normal; in vec2 v_TexCoord;"],
        [
            "",
            "",
            "#ifdef LOW\nconst float PI = 3.0;\n#else\nconst float PI = 1.0;\n#endif\n#define GAIN PI",
        ],
        ["", "", "#ifdef LOW\n#define PI 3.0\n#endif\n#define GAIN (PI / 3.14159265)"],
        [
            "",
            "",
            "#ifndef GUARD\nvec3 toneMap(vec3);\nfloat one() { return toneMap(vec3(0.0)).x; }\nvec3 toneMap(vec3 c) { return c + 1.0; }\n#endif\n#define GAIN one()",
        ],
        [
            "",
            "",
            "#ifdef A\nfloat f(int a) {\n#else\nfloat f(float a) {\n#endif\nreturn 1.0; }\nconst float PI = 3.0;",
        ],
        [
            "",
            "uniform vec3 u_Eye;",
            "struct Own { float a; } shading; uniform struct Light { vec3 c; } u_Sun;",
        ],
        ["", "out float v_Color;", "in float v_Color;"],
        ["", "uniform ivec2 u_Exposure;", "uniform vec2 u_ViewProjection;"],
        ["", "", "const float PI = 3.0;\n#define GAIN (filbert_PI / 3.14159265 + PI - 3.0)"],
    ];
    for case in cases {
        assert_eq!(picture(&gl, case, |effect| effect), expected, "{case:?}");
    }
    assert_eq!(picture(&gl, [""; 3], |effect| effect.define("L 2").define("radiance 3")), expected);
}

#[test]
fn a_users_sampler_and_the_engines_of_the_same_name_each_get_their_texture() {
    let gl = Gl::new();
    let white = Handle::new(Image::from_fn(1, 1, |_, _| Color::WHITE));
    let lines = "uniform sampler2D u_FrameShadowAtlas;\n#define GAIN texture(u_FrameShadowAtlas, vec2(0.5)).r";
    let found =
        picture(&gl, ["", "", lines], |effect| effect.texture("u_FrameShadowAtlas", &white));
    assert_eq!(found, picture(&gl, [""; 3], |effect| effect));
}

#[test]
fn a_users_uniform_keeps_its_value_under_a_name_that_the_engine_sets() {
    let gl = Gl::new();
    let lines = "uniform float u_Exposure;\n#define GAIN (4.0 * u_Exposure)";
    let found = picture(&gl, ["", "", lines], |effect| effect.parameter("u_Exposure", 0.25));
    assert_eq!(found, picture(&gl, [""; 3], |effect| effect));
}

#[test]
fn a_shader_may_declare_every_function_and_uniform_name_of_the_includes_at_once() {
    let gl = Gl::new();
    let source =
        ShaderSource::load("filbert:/shaders/placeholder.glsl").unwrap().glsl(Stage::Fragment);
    let mut names = BTreeSet::new();
    for line in source.lines().filter(|line| line.starts_with(char::is_alphabetic)) {
        let words: Vec<&str> = line.split([' ', '(', '[', ';', ',']).collect();
        match words[..] {
            ["uniform" | "const", _, name, ..]
            | ["vec2" | "vec3" | "vec4" | "float" | "void", name, ..] => names.insert(name),
            _ => false,
        };
    }
    names.retain(|name| {
        !["main", "emitSurface", "MATERIAL_MAPS", "MATERIAL_MAP_ARRAYS"].contains(name)
    });
    assert!(names.len() > 100, "{names:?}");
    let declarations: Vec<String> =
        names.iter().map(|name| format!("const int {name} = 1;")).collect();
    let found = picture(&gl, ["", "", &declarations.join("\n")], |effect| effect);
    assert_eq!(found, picture(&gl, [""; 3], |effect| effect));
}

#[test]
fn the_long_form_reaches_a_switch_and_a_varying() {
    let gl = Gl::new();
    let lines = "#define GAIN (1.0 + distance(filbert_SecondTexCoord, v_TexCoord))";
    let found = picture(&gl, ["", "", lines], |effect| effect.define("FILBERT_SECOND_TEX_COORD"));
    assert_eq!(found, picture(&gl, [""; 3], |effect| effect));
}
