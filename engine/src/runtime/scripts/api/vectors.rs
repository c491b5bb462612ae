//! Vectors and colours in scripts.

use nalgebra_glm::Vec4;
use rhai::{Dynamic, Engine};

use crate::runtime::scripts::values::{ScriptResult, Vector, to_number};

fn vector(parts: &[Dynamic]) -> ScriptResult<Vector> {
    Ok(Vector::new(&parts.iter().map(to_number).collect::<ScriptResult<Vec<_>>>()?))
}

fn color(channels: &[Dynamic]) -> ScriptResult<Vector> {
    Ok(Vector { is_color: true, ..vector(channels)? })
}

/// The cross product. That of two `vec2` has only a z, so it is a number.
fn cross(a: Vector, b: Vector) -> Dynamic {
    let product = a.numbers.xyz().cross(&b.numbers.xyz());
    if a.count.max(b.count) == 2 {
        f64::from(product.z).into()
    } else {
        Dynamic::from(Vector::from(product))
    }
}

/// Combines two vectors. The result has as many components as the longer one.
fn combine(a: Vector, b: Vector, with: impl Fn(Vec4, Vec4) -> Vec4) -> Vector {
    Vector { numbers: with(a.numbers, b.numbers), count: a.count.max(b.count), ..a }
}

fn scaled(vector: Vector, factor: f32) -> Vector {
    Vector::new(&(vector.numbers * factor).as_slice()[..vector.count])
}

fn text(vector: &mut Vector) -> String {
    format!("{:?}", &vector.numbers.as_slice()[..vector.count])
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<Vector>("Vector")
        .register_fn("vec2", |x: Dynamic, y: Dynamic| vector(&[x, y]))
        .register_fn("vec3", |x: Dynamic, y: Dynamic, z: Dynamic| vector(&[x, y, z]))
        .register_fn("rgb", |r: Dynamic, g: Dynamic, b: Dynamic| color(&[r, g, b, 1.0.into()]))
        .register_fn("rgba", |r: Dynamic, g: Dynamic, b: Dynamic, a: Dynamic| color(&[r, g, b, a]))
        .register_fn("+", |a: Vector, b: Vector| combine(a, b, |a, b| a + b))
        .register_fn("-", |a: Vector, b: Vector| combine(a, b, |a, b| a - b))
        .register_fn("-", |a: Vector| scaled(a, -1.0))
        .register_fn("*", |a: Vector, factor: f64| scaled(a, factor as f32))
        .register_fn("*", |a: Vector, factor: i64| scaled(a, factor as f32))
        .register_fn("*", |factor: f64, a: Vector| scaled(a, factor as f32))
        .register_fn("*", |factor: i64, a: Vector| scaled(a, factor as f32))
        .register_fn("/", |a: Vector, divisor: f64| scaled(a, 1.0 / divisor as f32))
        .register_fn("/", |a: Vector, divisor: i64| scaled(a, 1.0 / divisor as f32))
        .register_fn("==", |a: Vector, b: Vector| a.numbers == b.numbers)
        .register_fn("!=", |a: Vector, b: Vector| a.numbers != b.numbers)
        .register_fn("dot", |a: Vector, b: Vector| f64::from(a.numbers.dot(&b.numbers)))
        .register_fn("cross", cross)
        .register_fn("distance", |a: Vector, b: Vector| {
            f64::from(a.numbers.metric_distance(&b.numbers))
        })
        .register_fn("rotated", |a: Vector, radians: Dynamic| -> ScriptResult<Vector> {
            let turned = nalgebra_glm::rotate_vec2(&a.numbers.xy(), to_number(&radians)?);
            Ok(Vector { numbers: Vec4::new(turned.x, turned.y, a.numbers.z, a.numbers.w), ..a })
        })
        .register_get("angle", |a: &mut Vector| f64::from(a.numbers.y.atan2(a.numbers.x)))
        .register_fn("normalized", |a: Vector| scaled(a, 1.0 / a.numbers.norm().max(1e-20)))
        .register_fn("lerp", |a: Vector, b: Vector, t: f64| {
            combine(a, b, |a, b| a.lerp(&b, t as f32))
        })
        .register_fn("lerp", |a: f64, b: f64, t: f64| a + (b - a) * t)
        .register_fn("clamp", |value: Dynamic, low: Dynamic, high: Dynamic| -> ScriptResult<f64> {
            Ok(to_number(&value)?.max(to_number(&low)?).min(to_number(&high)?).into())
        })
        .register_get("length", |a: &mut Vector| f64::from(a.numbers.norm()))
        .register_fn("to_string", text)
        .register_fn("to_debug", text);

    for (axis, name) in ["x", "y", "z", "w", "r", "g", "b", "a"].into_iter().enumerate() {
        let axis = axis % 4;
        engine.register_get(name, move |vector: &mut Vector| f64::from(vector.numbers[axis]));
        engine.register_fn(
            format!("set${name}"),
            move |vector: &mut Vector, value: Dynamic| -> ScriptResult<()> {
                vector.numbers[axis] = to_number(&value)?;
                vector.count = vector.count.max(axis + 1);
                Ok(())
            },
        );
    }
}
