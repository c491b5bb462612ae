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
/// Cutting a concave face into triangles takes a time that grows with the square of this.
const MAX_CORNERS: usize = 100_000;
/// A negative index into a list that is still empty. The end of the file shows whether it stays so.
const COUNTS_BACK_INTO_NOTHING: usize = usize::MAX;

/// What a file holds.
pub(super) struct Outline {
    /// For tobj: the vertices, and then the faces of each group.
    pub text: [String; 2],
    /// One for each model that tobj will return.
    pub groups: Vec<Group>,
    /// What follows each `mtllib`.
    pub libraries: Vec<String>,
    /// Of what is left out, each with its line.
    pub warnings: Vec<(usize, String)>,
}

/// What tobj cannot take, and is known only at the end of a file.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Mends {
    /// Only some vertices have a colour, so the others get white.
    color_all: bool,
    /// Faces point into these lists, of which the file has nothing at all.
    absent: [bool; 3],
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Group {
    pub name: String,
    pub material: String,
    /// 0 is off.
    pub smoothing: u64,
    /// tobj is given a line or a point as a triangle that repeats its last corner.
    pub primitive: Primitive,
    /// Which of the three lists its corners point into.
    attributes: [bool; 3],
}

/// An error is a line number and a cause.
pub(super) fn normalize(text: &str, mends: Mends) -> Result<Outline, (usize, String)> {
    let mut scan = Scan { mends, ..Scan::default() };
    let mut statements = Statements::new(text);
    loop {
        if scan.keep_if_plain(&mut statements).is_none() {
            let Some(statement) = statements.next() else { break };
            scan.mend(&statement).map_err(|cause| (statement.line, cause))?;
        }
    }
    let mut needed = mends;
    needed.color_all |= (1..scan.counts[POSITION]).contains(&scan.colored);
    let mut warnings = Vec::from_iter(scan.bad_element);
    for (list, name) in LISTS.iter().enumerate() {
        let (count, (index, line)) = (scan.counts[list], scan.highest[list]);
        if list != POSITION && count == 0 && index > 0 {
            needed.absent[list] = true;
            warnings.push((line, format!("faces name a {name}, but the file has none")));
        } else if index == COUNTS_BACK_INTO_NOTHING {
            let cause = format!("the face counts back to a {name}, but none comes before it");
            return Err((line, cause));
        } else if index > count {
            return Err((line, format!("the face uses {name} {index}, but the file has {count}")));
        }
    }

    if needed != mends {
        drop(scan.faces);
        return Ok(Outline { warnings, ..normalize(text, needed)? });
    }
    let (groups, faces): (_, Vec<_>) = scan.faces.into_iter().unzip();
    Ok(Outline {
        text: [scan.vertices, faces.into_iter().collect()],
        groups,
        libraries: scan.libraries,
        warnings,
    })
}

#[derive(Default)]
struct Scan {
    mends: Mends,
    colored: usize,
    counts: [usize; 3],
    /// The highest index into each list, and its line. A face may come before its vertices.
    highest: [(usize, usize); 3],
    vertices: String,
    faces: Vec<(Group, String)>,
    places: FxHashMap<Group, usize>,
    group: Group,
    /// Where `group` is in `faces`, if that is known.
    place: Option<usize>,
    object: String,
    corners: Vec<Corner>,
    libraries: Vec<String>,
    /// The first `l` or `p` that was left out, and why.
    bad_element: Option<(usize, String)>,
}

impl Scan {
    /// Passes the next line on as it is if it is in the plain form already, as most lines are.
    fn keep_if_plain(&mut self, statements: &mut Statements) -> Option<()> {
        let text = statements.rest();
        let (list, after) = match text {
            [b'v', b' ', rest @ ..] if !self.mends.color_all => {
                (POSITION, plain_numbers(rest, 3..=3)?)
            }
            [b'v', b't', b' ', rest @ ..] => (TEX_COORD, plain_numbers(rest, 2..=3)?),
            [b'v', b'n', b' ', rest @ ..] => (NORMAL, plain_numbers(rest, 3..=3)?),
            [b'f', b' ', rest @ ..] if self.mends.absent == [false; 3] => {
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

    fn mend(&mut self, statement: &Statement) -> Result<(), String> {
        let (keyword, rest) = statement.split();
        match keyword {
            "v" => return self.mend_vertex(POSITION, rest),
            "vt" => return self.mend_vertex(TEX_COORD, rest),
            "vn" => return self.mend_vertex(NORMAL, rest),
            "f" => return self.mend_face(statement.line, rest),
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
        self.place = None;
        Ok(())
    }

    fn mend_vertex(&mut self, list: usize, rest: &str) -> Result<(), String> {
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
            (POSITION, [x, y, z, ..]) if self.mends.color_all => format!("v {x} {y} {z} 1 1 1"),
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

    fn mend_face(&mut self, line: usize, rest: &str) -> Result<(), String> {
        self.corners = words(rest).map(|word| self.corner(word)).collect::<Result<_, _>>()?;
        let count = self.corners.len();
        if !(3..=MAX_CORNERS).contains(&count) {
            return Err(format!("the face has {count} corners, but may have 3 to {MAX_CORNERS}"));
        }
        // An attribute counts only if every corner has it.
        for list in [TEX_COORD, NORMAL] {
            if self.mends.absent[list] || self.corners.iter().any(|corner| corner[list] == 0) {
                self.corners.iter_mut().for_each(|corner| corner[list] = 0);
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

    /// A line through some vertices, or a point at each.
    fn add_elements(&mut self, line: usize, rest: &str, primitive: Primitive) {
        let position = |word| {
            Some(self.corner(word).ok()?[POSITION]).filter(|it| *it <= self.counts[POSITION])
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

    fn corner(&self, word: &str) -> Result<Corner, String> {
        let mut corner = [0; 3];
        for (list, part) in word.splitn(3, '/').enumerate().filter(|(_, part)| !part.is_empty()) {
            let index: isize =
                part.parse().map_err(|_| format!("`{word:.40}` is not a face's corner"))?;
            let (name, count) = (LISTS[list], self.counts[list]);
            corner[list] = match index {
                0.. => index.unsigned_abs(),
                _ if list != POSITION && count == 0 => COUNTS_BACK_INTO_NOTHING,
                _ if index.unsigned_abs() <= count => count + 1 - index.unsigned_abs(),
                _ => Err(format!("the face uses {name} {index}, but only {count} come before it"))?,
            };
        }
        match corner[POSITION] {
            0 => Err("the face uses vertex 0, but indices start at 1".into()),
            _ => Ok(corner),
        }
    }

    /// Notes what `corners` point at, and returns the text of the group that their face belongs to.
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
            (self.group.attributes, self.group.primitive, self.place) =
                (attributes, primitive, None);
        }
        let place = *self.place.get_or_insert_with(|| {
            *self.places.entry(self.group.clone()).or_insert_with(|| {
                self.faces.push((self.group.clone(), "g\n".into()));
                self.faces.len() - 1
            })
        });
        &mut self.faces[place].1
    }
}
