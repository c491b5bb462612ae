//! Texture bleeding: multisampling and mipmaps must not bring in colours from beyond an edge.

use filbert::prelude::*;

use crate::support::*;

/// A red sprite sheet with one green cell.
fn sheet(size: u32, cell: Rect) -> Image {
    let is_inside =
        |x, y| x >= cell.x && y >= cell.y && x < cell.x + cell.width && y < cell.y + cell.height;
    Image::from_fn(size, size, |x, y| if is_inside(x, y) { Color::GREEN } else { Color::RED })
}

/// The most red and the most green in a frame.
fn reddest_and_greenest(gl: &Gl, frame: &Frame) -> [u8; 2] {
    let target = gl.screen(48, 48);
    let mut renderer = SceneRenderer::new(gl, RenderSettings::default()).unwrap();
    renderer.render(frame, &target).unwrap();
    let pixels = target.read_attachment::<[u8; 4]>(0).unwrap();
    [0, 1].map(|channel| pixels.iter().map(|pixel| pixel[channel]).max().unwrap())
}

#[test]
fn a_multisampled_cell_has_no_edge_of_its_neighbours() {
    let (gl, area) = (Gl::new(), Rect::new(4, 4, 4, 4));
    let image = Handle::new(sheet(12, area).filter(Filter::Nearest).mipmaps(false));
    let mut frame = plain_frame(Camera::pixels([48, 48]));
    let cell = SubTexture::new(&image, area);
    frame
        .sprites_mut()
        .draw_quad(Quad::new([24.3, 24.3], [9.0; 2]).rotation(0.3).sub_texture(&cell));
    assert_eq!(reddest_and_greenest(&gl, &frame), [0, 255]);
}

#[test]
fn a_minified_cell_shows_none_of_its_neighbours_at_any_size() {
    let gl = Gl::new();
    let cells = [(64, Rect::new(16, 32, 16, 16)), (100, Rect::new(21, 13, 27, 19))];
    for ((size, area), filter) in cells.into_iter().zip([Filter::Nearest, Filter::Linear]) {
        let cell = SubTexture::new(&Handle::new(sheet(size, area).filter(filter)), area);
        let mut frame = plain_frame(Camera::pixels([48, 48]));
        for (x, side) in [(4.2, 0.9), (9.0, 2.3), (16.0, 5.0), (30.0, 11.0)] {
            let quad = Quad::new([x, 10.4], [side; 2]).rotation(0.2);
            frame.sprites_mut().draw_quad(quad.sub_texture(&cell));
        }
        let sprite = Sprite::new(cell, [24.0, 34.0], [20.0; 2]);
        frame.sprites_mut().draw(&mut Assembled::new(Tiled::new(sprite, [3.0; 2])));
        assert_eq!(reddest_and_greenest(&gl, &frame), [0, 255], "{area:?}");
    }
}

#[test]
fn a_minified_cell_is_still_averaged_and_shares_a_batch_with_whole_images() {
    let gl = Gl::new();
    let checks = Image::from_fn(32, 32, |x, y| [Color::BLACK, Color::WHITE][(x + y) as usize % 2]);
    let (checks, blue) =
        (Handle::new(checks), Handle::new(Image::from_fn(32, 32, |_, _| Color::BLUE)));
    let (cell, target) = (SubTexture::cell(&checks, [1, 0], [16, 16]), gl.screen(12, 4));
    let mut renderer = Renderer2D::new(&gl);
    let mut scene = renderer.begin_scene(&target, &Camera::pixels([12, 4]));
    scene.draw_quad(Quad::new([2.0, 2.0], [4.0; 2]).texture(&blue));
    scene.draw_quad(Quad::new([6.0, 2.0], [3.0; 2]).sub_texture(&cell));
    scene.draw_quad(Quad::new([10.0, 2.0], [4.0; 2]).texture(&blue));
    assert_eq!(scene.end().unwrap().draw_calls, 1);
    assert_eq!([pixel(&target, 1, 1), pixel(&target, 11, 1)], [[0, 0, 255, 255]; 2]);
    assert_pixel(pixel(&target, 6, 1), [128, 128, 128, 255]);
}

#[test]
fn vertex_colours_do_not_overshoot_on_a_thin_triangle() {
    let gl = Gl::new();
    let corner = |x: f32, y: f32, green: f32| {
        let mut vertex = MeshVertex::new([x, y, 0.0], Vec3::z(), [0.0; 2]);
        vertex.color = [0.2 * (1.0 - green), 0.2 * green, 0.0, 1.0];
        vertex
    };
    let corners = vec![corner(2.0, 3.0, 0.0), corner(46.0, 5.0, 0.0), corner(2.0, 3.15, 1.0)];
    let mut frame = plain_frame(Camera::pixels([48, 48]));
    let sliver = Handle::new(Mesh::new(corners, vec![0, 1, 2]).unwrap());
    frame.submit(&sliver, &unlit(Color::WHITE).effect(), Mat4::identity());

    // At most one sample in four lies on it.
    let most = srgb(if Framebuffer::max_samples(&gl, &[TextureFormat::Rgba16F], 4) > Some(1) {
        0.05
    } else {
        0.2
    });
    let found = reddest_and_greenest(&gl, &frame);
    assert!(found.iter().all(|&channel| (1..=most + 1).contains(&channel)), "{found:?} > {most}");
}

#[test]
fn an_included_varying_is_centroid_only_if_the_other_stage_says_so() {
    let centroids = |fragment: &str| {
        let text =
            format!("#type vertex\n#include \"quad_vertex.glsl\"\n#type fragment\n{fragment}");
        let vertex = ShaderSource::parse("own.glsl", &text).unwrap().glsl(Stage::Vertex);
        ["centroid out vec2 v_TexCoord", "centroid out vec4 v_Color"]
            .map(|line| vertex.contains(line))
    };
    assert_eq!(centroids("in vec2 v_TexCoord; in vec4 v_Color;"), [false, false]);
    assert_eq!(centroids("in vec2 v_TexCoord; centroid in vec4 v_Color;"), [false, true]);
    assert_eq!(centroids("centroid in vec2 v_TexCoord; in vec4 v_Color;"), [true, false]);
}

#[test]
fn clear_black_texels_give_a_sprite_no_dark_fringe_at_any_size() {
    let gl = Gl::new();
    let is_inside = |x: u32, y: u32| (13..45).contains(&x) && (21..39).contains(&y);
    let clear = Color::rgba(0.0, 0.0, 0.0, 0.0);
    let image = Image::from_fn(64, 64, |x, y| if is_inside(x, y) { Color::WHITE } else { clear });
    let image = Handle::new(image);
    for side in [300.0, 37.0, 9.0, 2.0] {
        let (target, mut frame) = (gl.screen(256, 256), plain_frame(Camera::pixels([256, 256])));
        frame.submit_background_color(Color::WHITE);
        frame.sprites_mut().draw_quad(Quad::new([128.3; 2], [side; 2]).texture(&image));
        gl.scene_renderer().render(&frame, &target).unwrap();
        let darkest = target.read_image().unwrap().pixels().iter().copied().min();
        assert!(darkest >= Some(254), "{darkest:?} at {side}");
    }
}
