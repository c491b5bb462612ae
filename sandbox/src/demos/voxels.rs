//! Voxel terrain that you can dig and build. Each chunk is a `DynamicMesh` with a vertex of 8 bytes,
//! where the standard one has 64. The built-in material lights and shadows it, and picking finds it.

use filbert::asset::DynamicMesh;
use filbert::glm::IVec3;
use filbert::prelude::*;

use super::{Demo, Slider};

const CHUNK: i32 = 16;
/// The world's width and depth, in chunks.
const CHUNKS: i32 = 4;
const SIZE: IVec3 = IVec3::new(CHUNK * CHUNKS, 32, CHUNK * CHUNKS);

/// The colour of each kind of block. Block 0 is air.
const COLORS: [u32; 7] = [0, 0x4f93d8, 0xe0cf94, 0x6fae4a, 0x8c8a88, 0xf4f6fa, 0xc4573c];
const BRICK: u8 = 6;

vertex! {
    /// `shaders/demos/voxel_vertex.glsl` decodes it.
    struct VoxelVertex {
        /// x, y and z within the chunk, and then which of the six ways the face points.
        corner: [u8; 4] => "a_Corner",
        /// The colour in sRGB, and then how little of the corner its neighbours hide.
        paint: [u8; 4] => "a_Paint".normalize(),
    }
}

pub struct Voxels {
    blocks: Vec<u8>,
    /// Each chunk's lowest corner, and its mesh.
    chunks: Vec<(IVec3, DynamicMesh<VoxelVertex>)>,
    scene: Scene,
    frame: Frame,
    renderer: SceneRenderer,
    camera: EditorCamera,
    sliders: [Slider; 1],
}

pub fn create(context: &Context, settings: RenderSettings) -> Result<Voxels> {
    let mut scene = Scene::new();
    scene.settings.background = Color::hex(0x8fbfe8);
    let sun = scene.spawn("Sun", Transform::at([-4.0, 4.0, 3.0]).looking_at([0.0; 3]));
    scene.add::<DirectionalLightComponent>(sun, |sun| sun.intensity = 3.0);

    let mut chunks = Vec::new();
    for (x, z) in (0..CHUNKS * CHUNKS).map(|index| (index % CHUNKS, index / CHUNKS)) {
        let position = |vertex: &VoxelVertex| Vec4::from(vertex.corner.map(f32::from)).xyz();
        let chunk = DynamicMesh::with_format("filbert:/shaders/demos/voxel_vertex.glsl", position);
        let origin = IVec3::new(x, 0, z) * CHUNK;
        let entity = scene.spawn(format!("Chunk {x}, {z}"), Transform::at(origin.cast()));
        scene.add::<MeshComponent>(entity, |component| {
            (component.mesh, component.roughness) = (Some(chunk.mesh().clone()), Some(0.9));
            component.color = Some(Color::WHITE);
        });
        chunks.push((origin, chunk));
    }

    let blocks = cells(SIZE).map(terrain).collect();
    let camera = EditorCamera::new([74.0, 40.0, 88.0], [33.0, 3.0, 35.0]);
    let renderer = SceneRenderer::new(context, settings)?;
    let voxels = Voxels {
        blocks,
        sliders: [Slider::switch("build", false)],
        chunks,
        scene,
        frame: Frame::new(),
        renderer,
        camera,
    };
    for (origin, chunk) in &voxels.chunks {
        voxels.remesh(*origin, chunk)?;
    }
    Ok(voxels)
}

/// Every cell of a box, with x changing fastest.
fn cells(size: IVec3) -> impl Iterator<Item = IVec3> {
    (0..size.product())
        .map(move |n| IVec3::new(n % size.x, n / size.x % size.y, n / (size.x * size.y)))
}

fn index_of(cell: IVec3) -> Option<usize> {
    let is_inside = cell >= IVec3::zeros() && cell < SIZE;
    is_inside.then(|| ((cell.z * SIZE.y + cell.y) * SIZE.x + cell.x) as usize)
}

/// Hills from a few waves: water, sand, grass, stone and snow.
fn terrain(cell: IVec3) -> u8 {
    let (x, z) = (cell.x as f32, cell.z as f32);
    let mountain = 17.0 * (-((x - 24.0).powi(2) + (z - 22.0).powi(2)) / 190.0).exp();
    let hills = 3.2 * (0.15 * x).sin() * (0.13 * z + 1.0).cos() + 1.2 * (0.31 * x + 0.23 * z).sin();
    let height = (4.6 + mountain + hills) as i32;
    match cell.y {
        y if y > height => u8::from(y <= 3),
        y => 2 + [5, 11, 17].iter().filter(|&&level| y >= level).count() as u8,
    }
}

impl Voxels {
    fn block(&self, cell: IVec3) -> u8 {
        index_of(cell).map_or(0, |index| self.blocks[index])
    }

    /// Makes a quad for each face of a block that touches air.
    fn remesh(&self, origin: IVec3, chunk: &DynamicMesh<VoxelVertex>) -> Result<()> {
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        let is_solid = |local: IVec3| self.block(origin + local) != 0;
        for cell in cells(IVec3::new(CHUNK, SIZE.y, CHUNK)).filter(|cell| is_solid(*cell)) {
            let [r, g, b, _] =
                Color::hex(COLORS[usize::from(self.block(origin + cell))]).to_rgba8();
            for face in 0..6 {
                let (axis, sign) = (face / 2, if face % 2 == 0 { 1 } else { -1 });
                let normal = IVec3::ith(axis, sign);
                if is_solid(cell + normal) {
                    continue;
                }
                let (u, v) = (IVec3::ith((axis + 1) % 3, sign), IVec3::ith((axis + 2) % 3, 1));
                indices.extend([0, 1, 2, 2, 3, 0].map(|index| index + vertices.len() as u32));
                for (u, v) in [(-u, -v), (u, -v), (u, v), (-u, v)] {
                    let corner = (cell + (normal + u + v).add_scalar(1) / 2).map(|n| n as u8);
                    let hidden =
                        [u, v, u + v].iter().filter(|&side| is_solid(cell + normal + side)).count();
                    let paint = [r, g, b, 255 - 50 * hidden as u8];
                    vertices.push(VoxelVertex { corner: corner.push(face as u8).into(), paint });
                }
            }
        }
        Ok(chunk.set(&vertices, &indices)?)
    }

    /// Walks along the mouse's ray to the first block. Digs it out, or builds in the cell before it.
    fn edit(&mut self, (eye, direction): (Vec3, Vec3), builds: bool) -> Result<()> {
        let cell_at = |step: i32| (eye + direction * 0.02 * step as f32).map(|n| n.floor() as i32);
        let Some(hit) = (0..20_000).find(|&step| self.block(cell_at(step)) != 0) else {
            return Ok(());
        };
        let (cell, block) = if builds { (cell_at(hit - 1), BRICK) } else { (cell_at(hit), 0) };
        let Some(index) = index_of(cell) else { return Ok(()) };
        self.blocks[index] = block;
        // A block at a chunk's edge hides or shades faces of the next chunk too.
        for (origin, chunk) in &self.chunks {
            if (cell - origin).xz().iter().all(|offset| (-1..=CHUNK).contains(offset)) {
                self.remesh(*origin, chunk)?;
            }
        }
        Ok(())
    }
}

impl Layer for Voxels {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let size = tick.target.size();
        self.camera.update(tick.input, size);
        if let Some(pixel) = tick.input.clicked_pixel() {
            let ray = self.camera.camera().ray(pixel.map(|n| n as f32 + 0.5), size);
            self.edit(ray, tick.input.is_shift_down() || self.sliders[0].is_on())?;
        }

        self.frame.clear();
        self.scene.submit(&mut self.frame);
        self.frame.submit_camera(self.camera.camera());
        let style = TextStyle::new(size[1] as f32 / 26.0);
        let help = Text::new("Click to dig, Shift+click to build", [0.6 * style.size; 2], &style);
        self.frame.hud_mut().draw_text(help);
        Ok(self.renderer.render(&self.frame, tick.target)?)
    }
}

impl Demo for Voxels {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }

    fn renderer(&self) -> Option<&SceneRenderer> {
        Some(&self.renderer)
    }

    fn projection(&self) -> Option<Projection> {
        Some(self.frame.camera().projection)
    }

    fn pick(&self, x: u32, y: u32) -> Result<Option<String>> {
        let entity = self.renderer.pick(x, y)?.and_then(|id| self.scene.picked(id));
        Ok(entity.map(|entity| self.scene.tag(entity)))
    }
}
