//! Breakout. It plays itself until you press Space or click; then the mouse, the arrows or A and D
//! move the paddle.

use std::collections::VecDeque;

use filbert::prelude::*;

use super::Demo;

/// From the middle of the court to its walls.
const COURT: Vec2 = Vec2::new(8.0, 4.6);
const BRICK: Vec2 = Vec2::new(1.14, 0.4);
const PADDLE: Vec2 = Vec2::new(2.2, 0.24);
const PADDLE_Y: f32 = -4.1;
const RADIUS: f32 = 0.13;
/// The game moves in steps of this many seconds, so it plays the same at any frame rate.
const STEP: f32 = 1.0 / 240.0;
const CYAN: Color = Color::hex(0x6fe3ff);

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    PlayingItself,
    Serving,
    Playing,
    Over,
}

struct Brick {
    center: Vec2,
    color: Color,
    points: u32,
}

struct Spark {
    position: Vec2,
    velocity: Vec2,
    color: Color,
    life: f32,
}

struct Game {
    phase: Phase,
    bricks: Vec<Brick>,
    sparks: Vec<Spark>,
    trail: VecDeque<Vec2>,
    ball: Vec2,
    direction: Vec2,
    paddle: f32,
    score: u32,
    level: u8,
    lives: u8,
}

impl Game {
    fn new(phase: Phase) -> Self {
        let (bricks, sparks, trail) = (wall(), Vec::new(), VecDeque::new());
        let (ball, direction) = (vec2(0.0, -3.0), vec2(0.6, 0.8));
        Self {
            phase,
            bricks,
            sparks,
            trail,
            ball,
            direction,
            paddle: 0.0,
            score: 0,
            level: 1,
            lives: 3,
        }
    }

    fn read_input(&mut self, tick: &Tick, camera: &Camera) {
        let input = tick.input;
        if input.was_key_pressed(Key::Space) || input.was_button_pressed(MouseButton::Left) {
            match self.phase {
                Phase::PlayingItself | Phase::Over => *self = Self::new(Phase::Serving),
                Phase::Serving | Phase::Playing => self.phase = Phase::Playing,
            }
        }
        let keys = input.axis(Key::ArrowLeft, Key::ArrowRight) + input.axis(Key::KeyA, Key::KeyD);
        self.paddle += keys * 13.0 * tick.delta;
        if let Some(mouse) = input.mouse_position().filter(|_| input.mouse_movement().x != 0.0) {
            self.paddle = camera.screen_to_world(mouse, tick.target.size()).x;
        }
    }

    fn step(&mut self) {
        if self.phase == Phase::PlayingItself {
            self.paddle = self.ball.x + 0.7 * (self.score as f32 + 0.3 * self.ball.x).sin();
        }
        let reach = COURT.x - PADDLE.x / 2.0;
        self.paddle = self.paddle.clamp(-reach, reach);
        match self.phase {
            Phase::Serving => {
                (self.ball, self.direction) = (vec2(self.paddle, PADDLE_Y + 0.3), vec2(0.28, 0.96))
            }
            Phase::PlayingItself | Phase::Playing => self.move_ball(),
            Phase::Over => {}
        }

        self.trail.push_front(self.ball);
        self.trail.truncate(36);
        self.sparks.retain_mut(|spark| {
            spark.velocity.y -= 9.0 * STEP;
            spark.position += spark.velocity * STEP;
            spark.life -= 1.2 * STEP;
            spark.life > 0.0
        });
    }

    fn move_ball(&mut self) {
        let speed = 6.0 + f32::from(self.level.min(12));
        // One axis at a time, so that it is known which side of a brick was hit.
        for axis in 0..2 {
            self.ball[axis] += self.direction[axis] * speed * STEP;
            let hit = self.bricks.iter().position(|brick| touches(self.ball, brick.center, BRICK));
            let past_wall =
                self.ball[axis] > COURT[axis] - RADIUS || self.ball.x < RADIUS - COURT.x;
            if hit.is_some() || past_wall {
                self.direction[axis] *= -1.0;
                self.ball[axis] += self.direction[axis] * speed * STEP;
            }
            if let Some(index) = hit {
                self.break_brick(index);
            }
        }

        if self.direction.y < 0.0 && touches(self.ball, vec2(self.paddle, PADDLE_Y), PADDLE) {
            // The nearer the paddle's end, the flatter the ball leaves.
            let (sin, cos) = (2.0 * (self.ball.x - self.paddle) / PADDLE.x).sin_cos();
            self.direction = vec2(sin, cos);
            if self.bricks.is_empty() {
                (self.bricks, self.level) = (wall(), self.level.saturating_add(1));
            }
        } else if self.ball.y < -COURT.y - 1.0 {
            self.lives -= 1;
            self.phase = if self.lives == 0 { Phase::Over } else { Phase::Serving };
        }
    }

    fn break_brick(&mut self, index: usize) {
        let Brick { center, color, points } = self.bricks.swap_remove(index);
        self.score += points;
        self.sparks.extend((0..16_u8).map(f32::from).map(|spark| {
            let out = vec2((2.4 * spark).cos(), (2.4 * spark).sin());
            let position = center + out.component_mul(&BRICK) * 0.4;
            Spark { position, velocity: out * (0.8 + 0.15 * spark), color, life: 1.0 }
        }));
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        canvas.draw_quad(
            Quad::new([0.0, -1.0], (COURT + vec2(0.0, 1.0)) * 2.0).color(Color::hex(0x14172b)),
        );
        canvas.draw_rect(
            Quad::new([0.0, -1.0], (COURT + vec2(0.06, 1.06)) * 2.0).color(Color::hex(0x3a4278)),
            0.06,
        );
        for &Brick { center, color, .. } in &self.bricks {
            draw_block(canvas, center, BRICK, color);
        }
        draw_block(canvas, vec2(self.paddle, PADDLE_Y), PADDLE, CYAN);
        for &Spark { position, color, life, .. } in &self.sparks {
            canvas
                .draw_quad(Quad::new(position, [0.16 * life; 2]).rotation(6.0 * life).color(color));
        }

        for (age, &place) in (0..36_u8).map(f32::from).zip(&self.trail).step_by(2) {
            let left = 1.0 - age / 36.0;
            canvas
                .draw_circle(Circle::new(place, RADIUS * left).color(CYAN.with_alpha(0.3 * left)));
        }
        canvas.draw_circle(
            Circle::new(self.ball, 4.0 * RADIUS).fade(1.0).color(CYAN.with_alpha(0.35)),
        );
        canvas.draw_circle(Circle::new(self.ball, RADIUS));
        for life in 0..self.lives {
            canvas
                .draw_circle(Circle::new([7.8 - 0.4 * f32::from(life), 5.05], RADIUS).color(CYAN));
        }

        let centered = |size| TextStyle::new(size).align(Align::Center);
        canvas.draw_text(Text::new(
            &format!("Score {}", self.score),
            [-8.0, 4.9],
            &TextStyle::new(0.5),
        ));
        canvas.draw_text(Text::new(&format!("Level {}", self.level), [0.0, 4.9], &centered(0.5)));
        let (title, hint) = match self.phase {
            Phase::PlayingItself => ("Breakout", "Press Space or click to play"),
            Phase::Serving => ("", "Move with the mouse or the arrows. Space serves"),
            Phase::Playing => ("", ""),
            Phase::Over => ("Game over", "Press Space to play again"),
        };
        canvas.draw_text(Text::new(title, [0.0, -1.1], &centered(1.4)));
        canvas.draw_text(Text::new(hint, [0.0, -1.9], &centered(0.45).color(CYAN)));
    }
}

fn wall() -> Vec<Brick> {
    let brick = |column: u8, row: u8| Brick {
        center: vec2(1.22 * (f32::from(column) - 5.5), 1.1 + 0.48 * f32::from(row)),
        color: Color::hsv(0.55 - 0.115 * f32::from(row), 0.68, 0.95),
        points: 10 * u32::from(row + 1),
    };
    (0..6).flat_map(|row| (0..12).map(move |column| brick(column, row))).collect()
}

fn touches(ball: Vec2, center: Vec2, size: Vec2) -> bool {
    ((ball - center).abs() - size / 2.0).sup(&Vec2::zeros()).norm() < RADIUS
}

/// A quad with a light edge above and a dark one below.
fn draw_block(canvas: &mut impl Canvas, center: Vec2, size: Vec2, color: Color) {
    canvas.draw_quad(Quad::new(center, size).color(color));
    for (side, shade) in [(1.0, Color::WHITE), (-1.0, Color::BLACK)] {
        let edge = center + vec2(0.0, side * (size.y / 2.0 - 0.03));
        canvas.draw_quad(Quad::new(edge, [size.x, 0.06]).color(shade.with_alpha(0.3)));
    }
}

pub struct Breakout {
    renderer: Renderer2D,
    game: Game,
    /// The seconds that the game has yet to move through. `None` before the first frame.
    behind: Option<f32>,
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Breakout> {
    Ok(Breakout {
        renderer: Renderer2D::new(context),
        game: Game::new(Phase::PlayingItself),
        behind: None,
    })
}

impl Layer for Breakout {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let camera =
            Camera::orthographic([0.0, 0.4], (17.0 / tick.target.aspect_ratio()).max(10.4));
        self.game.read_input(tick, &camera);

        // The first frame catches up with the clock, so that `--time` shows a game in progress.
        let behind = self.behind.map_or(tick.time.min(600.0), |behind| behind + tick.delta);
        (0..(behind / STEP) as u32).for_each(|_| self.game.step());
        self.behind = Some(behind % STEP);

        RenderCommand::new(tick.target).clear(Color::hex(0x0b0c18))?;
        let mut scene = self.renderer.begin_scene(tick.target, &camera);
        self.game.draw(&mut scene);
        scene.end()?;
        Ok(())
    }
}

impl Demo for Breakout {}
