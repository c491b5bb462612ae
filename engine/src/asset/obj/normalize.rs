//! The step before tobj: rewrites OBJ text into the plain form that tobj reads correctly.
//!
//! That form has every vertex first, then the faces in groups. All faces of a group have the same
//! name, material, smoothing group and attributes, and their indices are positive and in range.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::lines::{Statement, Statements, number, words};
use super::plain::{Corner, plain_corners, plain_numbers};
use crate::spec::Primitive;

/// The three lists that a face's corner points into, in the order of `v/vt/vn`.
const LISTS: [&str; 3] = ["vertex", "texture coordinate", "normal"];
const POSITION: usize = 0;
const TEX_COORD: usize = 1;
const NORMAL: usize = 2;
/// The most corners that a face may have. The time to triangulate a concave face grows with the
/// square of this.
const MAX_CORNERS: usize = 100_000;
/// Stands for a negative index into a list that is still empty. It is an error only if the list
/// later gets items.
const NEGATIVE_INTO_EMPTY_LIST: usize = usize::MAX;

/// An OBJ file after normalising: the text for tobj, and what tobj would lose.
pub(super) struct NormalizedObj {
    /// The text for tobj: the vertices, and then the faces of each group.
    pub text: [String; 2],
    /// One group for each model that tobj will return.
    pub groups: Vec<Group>,
    /// The argument of each `mtllib` statement.
    pub libraries: Vec<String>,
    /// A line number and a warning for each thing that is left out.
    pub warnings: Vec<(usize, String)>,
}

/// Repairs whose need is known only at the end of a file, and which then take a second pass.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Repairs {
    /// Whether only some vertices have a colour, so that the others must be given white.
    color_all: bool,
    /// For each of the three lists, whether faces index it although the file has no such items.
    absent: [bool; 3],
}

/// What all the faces of one group have in common.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Group {
    pub name: String,
    pub material: String,
    /// The smoothing group, or 0 for flat shading.
    pub smoothing: u64,
    /// The kind of primitive. tobj is given a line or a point as a triangle that repeats its last
    /// corner.
    pub primitive: Primitive,
    /// Which of the three lists the group's corners index.
    attributes: [bool; 3],
}

/// Normalises the text of an OBJ file. An error is a line number and a cause.
pub(super) fn normalize(text: &str, repairs: Repairs) -> Result<NormalizedObj, (usize, String)> {
    let mut normalizer = Normalizer { repairs, ..Normalizer::default() };
    let mut statements = Statements::new(text);
    loop {
        if normalizer.keep_if_plain(&mut statements).is_none() {
            let Some(statement) = statements.next() else { break };
            normalizer.repair(&statement).map_err(|cause| (statement.line, cause))?;
        }
    }
    let mut needed = repairs;
    needed.color_all |= (1..normalizer.counts[POSITION]).contains(&normalizer.colored);
    let mut warnings = Vec::from_iter(normalizer.bad_element);
    for (list, name) in LISTS.iter().enumerate() {
        let (count, (index, line)) = (normalizer.counts[list], normalizer.highest[list]);
        if list != POSITION && count == 0 && index > 0 {
            needed.absent[list] = true;
            warnings.push((line, format!("faces name a {name}, but the file has none")));
        } else if index == NEGATIVE_INTO_EMPTY_LIST {
            let cause = format!("the face counts back to a {name}, but none comes before it");
            return Err((line, cause));
        } else if index > count {
            return Err((line, format!("the face uses {name} {index}, but the file has {count}")));
        }
    }

    if needed != repairs {
        drop(normalizer.faces);
        return Ok(NormalizedObj { warnings, ..normalize(text, needed)? });
    }
    let (groups, faces): (_, Vec<_>) = normalizer.faces.into_iter().unzip();
    Ok(NormalizedObj {
        text: [normalizer.vertices, faces.into_iter().collect()],
        groups,
        libraries: normalizer.libraries,
        warnings,
    })
}

/// The state of one pass over a file.
#[derive(Default)]
struct Normalizer {
    repairs: Repairs,
    /// How many vertices have a colour.
    colored: usize,
    /// How many items each of the three lists has so far.
    counts: [usize; 3],
    /// The highest index into each list, and its line. A face may come before its vertices.
    highest: [(usize, usize); 3],
    vertices: String,
    faces: Vec<(Group, String)>,
    group_slots: FxHashMap<Group, usize>,
    group: Group,
    /// The index of `group` in `faces`, if it has been looked up.
    group_slot: Option<usize>,
    object: String,
    corners: Vec<Corner>,
    libraries: Vec<String>,
    /// The first `l` or `p` that was left out, and why.
    bad_element: Option<(usize, String)>,
}

impl Normalizer {
    /// Copies the next line unchanged if it is in the plain form already, as most lines are.
    /// Returns `None` if it is not.
    fn keep_if_plain(&mut self, statements: &mut Statements) -> Option<()> {
        let text = statements.rest();
        let (list, after) = match text {
            [b'v', b' ', rest @ ..] if !self.repairs.color_all => {
                (POSITION, plain_numbers(rest, 3..=3)?)
            }
            [b'v', b't', b' ', rest @ ..] => (TEX_COORD, plain_numbers(rest, 2..=3)?),
            [b'v', b'n', b' ', rest @ ..] => (NORMAL, plain_numbers(rest, 3..=3)?),
            [b'f', b' ', rest @ ..] if self.repairs.absent == [false; 3] => {
                let after = plain_corners(rest, &mut self.corners)
                    .filter(|_| self.corners.len() <= MAX_CORNERS)?;
                let (number, line) = statements.skip_line(text.len() - after.len());
                self.add_face(number, Primitive::Triangles).push_str(line);
                return Some(());
            }
            _ => return None,
        };
        self.counts[list] += 1;
        self.vertices += statements.skip_line(text.len() - after.len()).1;
        Some(())
    }

    /// Interprets one statement in any form, and writes it out in the plain one.
    fn repair(&mut self, statement: &Statement) -> Result<(), String> {
        let (keyword, rest) = statement.split();
        match keyword {
            "v" => return self.repair_vertex(POSITION, rest),
            "vt" => return self.repair_vertex(TEX_COORD, rest),
            "vn" => return self.repair_vertex(NORMAL, rest),
            "f" => return self.repair_face(statement.line, rest),
            "l" => self.add_elements(statement.line, rest, Primitive::Lines),
            "p" => self.add_elements(statement.line, rest, Primitive::Points),
            "mtllib" => self.libraries.push(rest.into()),
            "usemtl" => self.group.material = rest.into(),
            "o" => (self.object, self.group.name) = (rest.into(), rest.into()),
            "g" if ["", "default", "(null)"].contains(&rest) => {
                self.group.name = self.object.clone()
            }
            "g" if rest.contains(&self.object) => self.group.name = rest.into(),
            "g" => self.group.name = format!("{} {rest}", self.object),
            "s" => {
                let word = words(rest).next().unwrap_or_default();
                self.group.smoothing = word.parse().unwrap_or((word == "on").into());
            }
            _ => return Ok(()),
        }
        self.group_slot = None;
        Ok(())
    }

    fn repair_vertex(&mut self, list: usize, rest: &str) -> Result<(), String> {
        let read = |word| number(word).ok_or_else(|| format!("`{word:.40}` is not a number"));
        let numbers = words(rest).map(read).collect::<Result<Vec<f32>, _>>()?;
        let or_zero =
            |index: usize| numbers.get(index).copied().filter(|n| n.is_finite()).unwrap_or(0.0);

        let line = match (list, &numbers[..]) {
            (POSITION, [x, y, z, ..]) if ![x, y, z].iter().all(|n| n.is_finite()) => {
                return Err("the position is not three finite numbers".into());
            }
            // After x, y and z come a weight, which only curves use, or a colour.
            (POSITION, [x, y, z, _, _, _, ..]) => {
                self.colored += 1;
                format!("v {x} {y} {z} {} {} {}", or_zero(3), or_zero(4), or_zero(5))
            }
            (POSITION, [x, y, z, ..]) if self.repairs.color_all => format!("v {x} {y} {z} 1 1 1"),
            (POSITION, [x, y, z, ..]) => format!("v {x} {y} {z}"),
            (TEX_COORD, [_, ..]) => format!("vt {} {}", or_zero(0), or_zero(1)),
            // The finishing step replaces a normal that is not a number.
            (NORMAL, [x, y, z, ..]) => format!("vn {x} {y} {z}"),
            _ => return Err(format!("the {} has too few numbers", LISTS[list])),
        };
        self.counts[list] += 1;
        self.vertices += &(line + "\n");
        Ok(())
    }

    fn repair_face(&mut self, line: usize, rest: &str) -> Result<(), String> {
        self.corners = words(rest).map(|word| self.corner(word)).collect::<Result<_, _>>()?;
        let count = self.corners.len();
        if !(3..=MAX_CORNERS).contains(&count) {
            return Err(format!("the face has {count} corners, but may have 3 to {MAX_CORNERS}"));
        }
        // An attribute counts only if every corner has it.
        for list in [TEX_COORD, NORMAL] {
            if self.repairs.absent[list] || self.corners.iter().any(|corner| corner[list] == 0) {
                for corner in &mut self.corners {
                    corner[list] = 0;
                }
            }
        }
        let mut face = String::from("f");
        for corner in &self.corners {
            let written = match corner {
                [v, 0, 0] => write!(face, " {v}"),
                [v, vt, 0] => write!(face, " {v}/{vt}"),
                [v, 0, vn] => write!(face, " {v}//{vn}"),
                [v, vt, vn] => write!(face, " {v}/{vt}/{vn}"),
            };
            written.map_err(|cause| cause.to_string())?;
        }
        self.add_face(line, Primitive::Triangles).push_str(&(face + "\n"));
        Ok(())
    }

    /// Adds the segments of an `l` statement, or the points of a `p` statement.
    fn add_elements(&mut self, line: usize, rest: &str, primitive: Primitive) {
        let position = |word| {
            Some(self.corner(word).ok()?[POSITION]).filter(|index| *index <= self.counts[POSITION])
        };
        let Some(positions) = words(rest).map(position).collect::<Option<Vec<_>>>() else {
            let cause = "a line or a point is left out: it names no vertex that comes before it";
            self.bad_element.get_or_insert((line, cause.into()));
            return;
        };
        for ends in positions.windows(if primitive == Primitive::Lines { 2 } else { 1 }) {
            let (first, last) = (ends[0], ends[ends.len() - 1]);
            self.corners = vec![[first, 0, 0]];
            self.add_face(line, primitive).push_str(&format!("f {first} {last} {last}\n"));
        }
    }

    /// Parses a corner such as `1/2/3`, and makes its negative indices positive.
    fn corner(&self, word: &str) -> Result<Corner, String> {
        let mut corner = [0; 3];
        for (list, part) in word.splitn(3, '/').enumerate().filter(|(_, part)| !part.is_empty()) {
            let index: isize =
                part.parse().map_err(|_| format!("`{word:.40}` is not a face's corner"))?;
            let (name, count) = (LISTS[list], self.counts[list]);
            corner[list] = match index {
                0.. => index.unsigned_abs(),
                _ if list != POSITION && count == 0 => NEGATIVE_INTO_EMPTY_LIST,
                _ if index.unsigned_abs() <= count => count + 1 - index.unsigned_abs(),
                _ => Err(format!("the face uses {name} {index}, but only {count} come before it"))?,
            };
        }
        match corner[POSITION] {
            0 => Err("the face uses vertex 0, but indices start at 1".into()),
            _ => Ok(corner),
        }
    }

    /// Records the highest indices in `corners`, and returns the text of the group that their face
    /// belongs to.
    fn add_face(&mut self, line: usize, primitive: Primitive) -> &mut String {
        for corner in &self.corners {
            for (&index, highest) in corner.iter().zip(&mut self.highest) {
                if index > highest.0 {
                    *highest = (index, line);
                }
            }
        }
        let attributes = self.corners[0].map(|index| index != 0);
        if attributes != self.group.attributes || primitive != self.group.primitive {
            (self.group.attributes, self.group.primitive, self.group_slot) =
                (attributes, primitive, None);
        }
        let group_slot = *self.group_slot.get_or_insert_with(|| {
            *self.group_slots.entry(self.group.clone()).or_insert_with(|| {
                self.faces.push((self.group.clone(), "g\n".into()));
                self.faces.len() - 1
            })
        });
        &mut self.faces[group_slot].1
    }
}
