//! The functions that the engine calls in a script, and a warning for one that is misspelt.

use rhai::{AST, ASTNode, Expr, Position, Stmt};

const CALLBACKS: [&str; 8] = [
    "on_create",
    "on_update",
    "on_contact",
    "on_contact_end",
    "on_clip_event",
    "on_destroy",
    "on_click",
    "on_change",
];

/// Other engines' names for our callbacks, without their underscores and their `on`.
const SYNONYMS: [(&str, &str); 8] = [
    ("start", "on_create"),
    ("ready", "on_create"),
    ("process", "on_update"),
    ("collision", "on_contact"),
    ("collisionenter", "on_contact"),
    ("triggerenter", "on_contact"),
    ("collisionexit", "on_contact_end"),
    ("triggerexit", "on_contact_end"),
];

/// Finds the functions that look like a callback which the script lacks, and that it never calls
/// itself.
pub(super) fn misspelt(ast: &AST) -> Vec<(Position, String)> {
    let has = |name: &str| ast.iter_functions().any(|function| function.name == name);
    let mut warnings = Vec::new();
    for function in
        ast.iter_fn_def().filter(|function| !CALLBACKS.contains(&function.name.as_str()))
    {
        if let Some(meant) = likely_callback(&function.name)
            .filter(|meant| !has(meant) && !mentions(ast, &function.name))
        {
            let rhai::ScriptFuncPayload::Statements(body) = &function.body;
            warnings.push((
                body.position(),
                format!("nothing calls `{}`: did you mean `{meant}`?", function.name),
            ));
        }
    }
    warnings.sort_by_key(|(position, _)| position.line());
    warnings
}

fn likely_callback(name: &str) -> Option<&'static str> {
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    let typed = plain(name);
    // A name with no `on`, such as `destroy`, may well be a message from another script.
    if ["update", "ready", "process"].contains(&&typed[..]) {
        return likely_callback(&format!("on{typed}"));
    }
    let synonym = SYNONYMS.iter().find(|(theirs, _)| typed.strip_prefix("on") == Some(theirs));
    let distance = |callback: &&str| strsim::osa_distance(&typed, &plain(callback));
    let nearest =
        CALLBACKS.into_iter().min_by_key(distance).filter(|callback| distance(callback) <= 2);
    synonym
        .map(|(_, ours)| *ours)
        .or(nearest.filter(|callback| typed.starts_with("on") || distance(callback) == 1))
}

/// Whether the script calls a function, or has its name in quotes, as for a timer.
fn mentions(ast: &AST, name: &str) -> bool {
    !ast.walk(&mut |path| match path.last() {
        Some(
            ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _))
            | ASTNode::Stmt(Stmt::FnCall(call, _)),
        ) => call.name != name,
        Some(ASTNode::Expr(Expr::StringConstant(text, _))) => text != name,
        _ => true,
    })
}
