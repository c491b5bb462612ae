//! `u_Time` is there for every effect, whether its shader declares it, includes a file that does,
//! or does neither.

const DECLARATION: &str = "uniform float u_Time;";

/// Changes the lines of one stage so that `u_Time` is declared once if it is used. No line moves.
pub(super) fn declare_once(lines: &mut [&mut String]) {
    let code: String =
        lines.iter().flat_map(|line| [line.split("//").next().unwrap_or_default(), "\n"]).collect();
    let (mut is_used, mut is_declared, mut uniforms) = (false, false, 0);
    for statement in code.split([';', '{', '}']) {
        let words = statement.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let Some(place) = words.iter().position(|word| *word == "u_Time") else { continue };
        let before = &words[..place];
        let is_uniform = before.contains(&"uniform");
        let is_named = before.last().is_some_and(|word| ["float", "define"].contains(word));
        is_used = true;
        is_declared |= is_uniform || is_named && !statement.contains("float(");
        uniforms += usize::from(is_uniform);
    }

    // The includes mark theirs, so that a shader's own is the one that stays.
    let marked = format!("{DECLARATION} // unless");
    if uniforms > lines.iter().filter(|line| line.starts_with(&marked)).count() {
        for line in lines.iter_mut().filter(|line| line.starts_with(&marked)) {
            line.clear();
        }
    } else if is_used && !is_declared {
        let place = first_statement(&code);
        if let Some(line) = lines.get_mut(place) {
            line.insert_str(0, DECLARATION);
        }
    }
}

/// The first line of code that is in no `#if`, and so after any `#extension`.
fn first_statement(code: &str) -> usize {
    let mut depth = 0;
    for (index, line) in code.lines().enumerate() {
        match line.trim_start().strip_prefix('#').map(str::trim_start) {
            Some(directive) if directive.starts_with("if") => depth += 1,
            Some(directive) if directive.starts_with("endif") => depth -= 1,
            None if depth == 0 && !line.trim().is_empty() => return index,
            _ => {}
        }
    }
    0
}
