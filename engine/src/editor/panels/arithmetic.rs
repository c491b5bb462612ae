//! Evaluates arithmetic that is typed into a number field: `1+2`, `90/4`, `-(1,5 * 2)`.

const MAX_DEPTH: u32 = 32;

/// Evaluates an expression. It accepts the decimal comma of many keyboards, and the Unicode minus
/// that egui shows.
pub fn evaluate(text: &str) -> Option<f64> {
    let text = text.replace(',', ".").replace('−', "-");
    let mut rest = text.trim_end_matches(['°', ' ']);
    sum(&mut rest, 0).filter(|value| rest.trim().is_empty() && value.is_finite())
}

fn sum(rest: &mut &str, depth: u32) -> Option<f64> {
    let mut value = product(rest, depth)?;
    while let Some(sign) = take(rest, "+-") {
        value += product(rest, depth)? * if sign == '-' { -1.0 } else { 1.0 };
    }
    Some(value)
}

fn product(rest: &mut &str, depth: u32) -> Option<f64> {
    let mut value = factor(rest, depth)?;
    while let Some(sign) = take(rest, "*/") {
        let next = factor(rest, depth)?;
        value = if sign == '*' { value * next } else { value / next };
    }
    Some(value)
}

fn factor(rest: &mut &str, depth: u32) -> Option<f64> {
    match take(rest, "+-(") {
        _ if depth > MAX_DEPTH => None,
        Some('(') => sum(rest, depth + 1).filter(|_| take(rest, ")").is_some()),
        Some('-') => Some(-factor(rest, depth + 1)?),
        Some(_) => factor(rest, depth + 1),
        None => {
            // Take the longest prefix that is a number, so that `1e-3` is read whole.
            let mut ends = (1..=rest.len().min(64)).rev();
            let (value, end) = ends.find_map(|end| Some((rest.get(..end)?.parse().ok()?, end)))?;
            *rest = &rest[end..];
            Some(value)
        }
    }
}

fn take(rest: &mut &str, signs: &str) -> Option<char> {
    *rest = rest.trim_start();
    let sign = rest.chars().next().filter(|next| signs.contains(*next))?;
    *rest = &rest[1..];
    Some(sign)
}

#[cfg(test)]
mod tests {
    #[test]
    fn sums_are_worked_out_and_the_rest_is_refused() {
        let good = [
            ("1+2", 3.0),
            (" 1,5", 1.5),
            ("−2.5", -2.5),
            ("2+3*4-6/4", 12.5),
            ("-(1+1)*1e-1", -0.2),
            ("90°", 90.0),
        ];
        for (text, value) in &good {
            assert_eq!(super::evaluate(text), Some(*value), "{text}");
        }
        for text in ["", "1,2,3", "1/0", "(1", "1 2", "nan", "é", &"(".repeat(100_000)] {
            assert_eq!(super::evaluate(text), None);
        }
    }
}
