//! Every exercise, in the order of the chapters.

use filbert::prelude::*;

use super::exercise::{Exercise, Limit, Moment, Work, as_demo, readers_file};
use super::{solutions, stages, starters};

/// An exercise that is a module of `starters/`, and so a part of this program.
macro_rules! rust {
    ($name:literal, $module:ident) => {
        Work {
            name: $name,
            file: concat!("sandbox/src/exercises/starters/", stringify!($module), ".rs"),
            compiled: Some(include_str!(concat!("starters/", stringify!($module), ".rs"))),
            readers: |context, _| as_demo(starters::$module::create(context)),
            solution: |context, _| as_demo(solutions::$module::create(context)),
        }
    };
}

/// An exercise that is a file, which a function of `stages` reads and shows.
macro_rules! file {
    ($name:literal, $folder:literal, $extension:literal, $stage:ident) => {{
        const FILE: &str = concat!($folder, "/", $name, ".", $extension);
        const SOLUTION: &str = concat!("filbert:/", $folder, "/solutions/", $name, ".", $extension);
        Work {
            name: $name,
            file: FILE,
            compiled: None,
            readers: |context, _| as_demo(stages::$stage(context, &readers_file(FILE))),
            solution: |context, _| as_demo(stages::$stage(context, SOLUTION.as_ref())),
        }
    }};
}

const CLICK: Event = Event::MousePressed(MouseButton::Left);
const ESCAPE: Event = Event::KeyPressed(Key::Escape);

fn holding_d_and_then_a() -> Vec<Moment> {
    let mut frames: Vec<Moment> = vec![Moment::at(0.0); 7];
    frames[1] = Moment::after("D is pressed", [Event::KeyPressed(Key::KeyD)]);
    frames[5] = Moment::after("D is let go", [Event::KeyReleased(Key::KeyD)]);
    frames[6] = Moment::after("A is pressed", [Event::KeyPressed(Key::KeyA)]);
    for (frame, moment) in (0_u8..).zip(&mut frames) {
        moment.time = 0.1 * f32::from(frame);
    }
    frames
}

pub fn all() -> Vec<Exercise> {
    vec![
        Exercise::new(
            1,
            rust!("clear-color", clear_color),
            "Clear to orange",
            "OpenGL counts each channel from 0 to 1, and takes anything above 1 as 1.",
        ),
        Exercise::new(
            2,
            rust!("handle-event", handle_event),
            "Keep a click from the game",
            "The menu is the top layer, so it sees each event first. What it returns decides \
             whether the game sees it too.",
        )
        .frames([
            Moment::after("a click", [CLICK]),
            Moment::after("Escape and a second click", [ESCAPE, CLICK]),
            Moment::after("Escape again and a third click", [ESCAPE, CLICK]),
        ]),
        Exercise::new(
            3,
            rust!("clip-space", clip_space),
            "Point a triangle to the right",
            "The middle of the picture is (0, 0). Its edges are at -1 and 1, whatever its size, \
             and y points up.",
        ),
        Exercise::new(
            4,
            file!("compile-errors", "shaders/exercises", "glsl", square),
            "Mend a shader that does not compile",
            "The error gives a line. A missing semicolon is reported on the line after it, a \
             vec4 needs four numbers, and names must match exactly.",
        ),
        Exercise::new(
            4,
            file!("varying", "shaders/exercises", "glsl", square),
            "Fade from red to blue",
            "Declare an `out` in the vertex shader and an `in` of exactly the same name in the \
             fragment shader: some drivers say nothing if they differ. `mix(a, b, t)` goes from \
             a to b as t goes from 0 to 1.",
        ),
        Exercise::new(
            5,
            rust!("house", house),
            "Put a roof on with one more vertex",
            "The new vertex has index 4. The roof is three more indices, two of which the \
             rectangle uses already.",
        )
        .limit(Limit::Bytes("GL_ARRAY_BUFFER", 60)),
        Exercise::new(
            6,
            rust!("wrong-layout", wrong_layout),
            "Mend a triangle with the wrong colours",
            "The shader gets four floats as its position, so each colour starts one float late. \
             Compare the layout with a row of `vertices`.",
        ),
        Exercise::new(
            6,
            rust!("packed-colors", packed_colors),
            "Shrink a vertex from 28 bytes to 16",
            "Make the field a `[u8; 4]`, and write `\"a_Color\".normalize()` in the macro. 0.8 \
             is 204, 0.3 is 77 and 0.2 is 51.",
        )
        .limit(Limit::Bytes("GL_ARRAY_BUFFER", 48)),
        Exercise::new(
            7,
            rust!("buffer-order", buffer_order),
            "Mend a shape with two buffers",
            "The shader reads its position from location 0. A vertex array hands out locations \
             in the order that its buffers are added.",
        ),
        Exercise::new(
            8,
            file!("matrix-order", "shaders/exercises", "glsl", turning_square),
            "Multiply matrices in the right order",
            "The matrix nearest to the vector acts first. A vertex must be put in the world \
             before the camera looks at it.",
        )
        .frames([Moment::at(0.0), Moment::at(1.0)]),
        Exercise::new(
            8,
            rust!("timestep", timestep),
            "Move at the same speed on every machine",
            "`tick.delta` is the timestep: the seconds since the last frame. Distance is speed \
             times time.",
        )
        .frames([0.0, 0.1, 0.12, 0.2, 0.3, 0.4].map(Moment::at)),
        Exercise::new(
            9,
            file!("tex-coords", "shaders/exercises", "glsl", square),
            "Show the crate three times",
            "Change the coordinate, and not the colour. u must run from 0 to 3, and v from 1 \
             down to 0.",
        ),
        Exercise::new(
            9,
            rust!("add-format", add_format),
            "Add a texture format",
            "An `Rgba4` texel is one `u16`, with red in its top four bits and alpha in its \
             lowest four. Keep the top four bits of each channel, shift them into place, and \
             return `to_ne_bytes()`.",
        )
        .limit(Limit::Bytes("glTexSubImage2D", 128)),
        Exercise::new(
            10,
            rust!("back-to-front", back_to_front),
            "Mend three panes of glass",
            "The nearest pane is drawn first. It writes its depth, so the panes behind it fail \
             the depth test. Blending needs the farthest first.",
        ),
        Exercise::new(
            11,
            rust!("fewer-draws", fewer_draws),
            "Draw 200 things in two calls",
            "A circle needs another shader than a quad, so each change from one to the other \
             flushes the batch. Draw all the quads first.",
        )
        .limit(Limit::CallsInAFrame("glDraw", 2)),
        Exercise::new(
            12,
            rust!("slow-frame", slow_frame),
            "Find what a frame wastes",
            "Reading an image, uploading it and linking a shader give the same result every \
             time. Do them once, before the closure.",
        )
        .frames([0.0, 0.1, 0.2].map(Moment::at))
        .limit(Limit::CallsInAFrame("glLinkProgram", 0))
        .limit(Limit::CallsInAFrame("glTexImage2D", 0)),
        Exercise::new(
            13,
            file!("sheet-cell", "shaders/exercises", "glsl", sheet_square),
            "Show one cell of a sheet",
            "A cell is a quarter of the texture wide. Add the cell's number to u, and then \
             divide by 4. `float(u_Cell)` turns the number into a float.",
        )
        .frames([Moment::at(1.0), Moment::at(3.0)]),
        Exercise::new(
            14,
            rust!("resize-target", resize_target),
            "Keep a framebuffer as large as the window",
            "`framebuffer.resize(width, height)` runs `invalidate` if the size is new. \
             `tick.target.size()` is the window's. The framebuffer must be `mut`.",
        )
        .frames([
            Moment::at(0.0),
            Moment::after("the window is resized", [Event::Resized([240, 300])]),
        ])
        .limit(Limit::NeedsCall(
            ", 240, 300, 0, ",
            "When the window became 240x300, no attachment of that size was made.",
        )),
        Exercise::new(
            15,
            rust!("system", system),
            "Write a system",
            "`for (_, (transform, velocity)) in scene.query::<(&mut Transform, &Velocity)>()` \
             visits exactly the entities that have both.",
        )
        .frames([0.0, 0.1, 0.15, 0.25, 0.35].map(Moment::at)),
        Exercise::new(
            16,
            file!("scene-file", "assets/exercises", "hazel", scene),
            "Add an entity to a scene",
            "Copy the wheel, give the copy an `Entity` number that no other has, and change the \
             sign of its x. Its `Parent` makes that x count from the cart.",
        ),
        Exercise::new(
            17,
            rust!("depth-test", depth_test),
            "Mend crates that are inside out",
            "The faces that you see are the far ones, so the wrong side is culled. And the last \
             crate drawn covers the others, so nothing compares depths.",
        ),
        Exercise::new(
            18,
            file!("write-id", "shaders/exercises", "glsl", crates_and_ids),
            "Write each entity's id",
            "Declare `uniform int u_EntityID;` in the fragment shader, and copy it to the \
             second output.",
        ),
        Exercise::new(
            19,
            file!("diffuse", "shaders/exercises", "glsl", sunlit_crates),
            "Light a face by its angle",
            "The cosine of the angle between two unit vectors is their `dot`. `max` keeps it \
             from going below 0.",
        )
        .frames([Moment::at(0.0), Moment::at(3.0)]),
        Exercise::new(
            20,
            file!("shadow-acne", "shaders/exercises", "glsl", sunlit_crates),
            "Cure shadow acne",
            "A surface is compared with its own depth, rounded to a texel of the map, and loses \
             half of the time. Move the point a little along its normal (try 0.01), or take a \
             little from its depth. Too much, and the shadows shrink.",
        )
        .frames([Moment::at(0.0), Moment::at(3.0)]),
        Exercise::new(
            21,
            file!("pyramid", "assets/exercises", "obj", model),
            "Finish a pyramid",
            "Indices count from 1. Each side is two neighbouring corners of the base and the \
             tip. They must run anticlockwise as seen from outside, or the side is culled.",
        )
        .frames([Moment::at(0.0), Moment::at(3.0)]),
        Exercise::new(
            22,
            rust!("fixed-step", fixed_step),
            "Drive a cart from a system",
            "`world.input.axis(Key::KeyA, Key::KeyD)` is -1, 0 or 1. Each step lasts \
             `filbert::runtime::STEP` seconds.",
        )
        .frames(holding_d_and_then_a()),
        Exercise::new(
            23,
            file!("falling-crate", "assets/exercises", "hazel", played_scene),
            "Let a crate fall, and land",
            "Only a `Dynamic` body falls. Two things collide only if each has a collider, and \
             `Size` is half the width and the height.",
        )
        .frames([Moment::at(0.5), Moment::at(3.0)]),
        Exercise::new(
            24,
            file!("ring", "shaders/exercises", "glsl", square),
            "Cut a ring from a square",
            "`discard;` throws a fragment away. Blending is on, so an alpha of 0 hides one too, \
             and `smoothstep` can then soften the edges.",
        ),
        Exercise::new(
            25,
            file!("mover", "assets/exercises", "rhai", scripted_square),
            "Move a square from a script",
            "`axis(\"A\", \"D\")` is -1, 0 or 1. Inside a function the field is `this.Speed`, \
             and the place is `this.entity.translation`, to which you can add a `vec2`.",
        )
        .frames(holding_d_and_then_a()),
        Exercise::new(
            26,
            rust!("project-path", project_path),
            "Open a scene of a project",
            "A path in a project counts from its asset folder: \
             `project.asset_folder().join(...)`.",
        ),
        Exercise::new(
            29,
            file!("tone-map", "shaders/exercises", "glsl", square),
            "Tone-map light that is past white",
            "GLSL divides vectors channel by channel, so the curve is one expression. It comes \
             before the `pow`.",
        ),
        Exercise::new(
            57,
            file!("solid-level", "assets/exercises", "hazel", played_scene),
            "Make a level solid",
            "A `MeshColliderComponent` needs no keys. On an entity with no mesh of its own, it \
             covers all the meshes under that entity.",
        )
        .frames([Moment::at(8.0)]),
        Exercise::new(
            58,
            file!("climb", "assets/exercises", "hazel", played_scene),
            "Get a character up a stair and a slope",
            "`StepHeight` must be more than a step's height, and `MaxSlope` more than the \
             slope's rotation. Both angles are in radians.",
        )
        .frames([Moment::at(6.0)]),
        Exercise::new(
            59,
            file!("spring-arm", "assets/exercises", "rhai", scripted_camera),
            "Keep a camera out of the walls",
            "`cast_sphere(from, to, radius)` gives `()` if it hits nothing. Otherwise, its \
             `distance` is how far the sphere's middle has gone.",
        )
        .frames([Moment::at(0.5), Moment::at(4.5)]),
        Exercise::new(
            60,
            file!("speed-blend", "assets/exercises", "hazel", played_scene),
            "Stand still at a wall",
            "Give the character a `SpeedBlendComponent`. Its `Clips` is a list, and each item \
             has a `Clip` and a `Speed`.",
        )
        .frames([Moment::at(1.0), Moment::at(2.9), Moment::at(3.4)]),
        Exercise::new(
            61,
            file!("billboard", "shaders/exercises", "glsl", squares_in_space),
            "Turn squares to face the camera",
            "Take only `u_Center` into view space. Add `a_Position` there, with a w of 0, and \
             then project the sum.",
        )
        .frames([Moment::at(0.0), Moment::at(1.2)]),
    ]
}
