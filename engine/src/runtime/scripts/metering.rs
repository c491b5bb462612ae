//! Rewrites a compiled script so that each value that it makes or copies goes through
//! [`MEASURE`]. `list.push(a * b + c)` becomes `list.push(measured(a * b + c))`: `list` is changed
//! where it is, and `a * b` is a number or a vector.

use std::rc::Rc;

use rhai::{
    AST, ASTFlags, BinaryExpr, Engine, Expr, FlowControl, FnCallExpr, FnCallHashes, Module,
    ScriptFuncPayload, Stmt,
};

use super::memory::MEASURE;

/// A string constant up to this long is not measured, because each operation is already charged
/// about as much.
const SHORT_TEXT: usize = 32;

pub(super) fn metered(engine: &Engine, ast: &AST) -> AST {
    let rewriter = Rewriter { ast, measure: call_of_measure(engine) };
    let mut functions = Module::new();
    for function in ast.iter_fn_def() {
        let mut function = Rc::unwrap_or_clone(function.clone());
        let ScriptFuncPayload::Statements(body) = &mut function.body;
        rewriter.block(body.statements_mut());
        functions.set_script_fn(function);
    }
    let mut statements = ast.statements().to_vec();
    rewriter.block(&mut statements);
    AST::new(statements, functions)
}

struct Rewriter<'a> {
    ast: &'a AST,
    /// A call to [`MEASURE`] that has no argument yet.
    measure: Box<FnCallExpr>,
}

impl Rewriter<'_> {
    /// Rewrites a block. Only its last statement gives it a value, so the others' values need no
    /// measuring.
    fn block(&self, statements: &mut [Stmt]) {
        let count = statements.len();
        for (index, statement) in statements.iter_mut().enumerate() {
            if let Stmt::FnCall(call, position) = statement {
                *statement = Stmt::Expr(Expr::FnCall(call.clone(), *position).into());
            }
            match statement {
                Stmt::Expr(unused) if index + 1 < count => self.parts(unused),
                _ => self.statement(statement),
            }
        }
    }

    fn statement(&self, statement: &mut Stmt) {
        match statement {
            Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
                self.parts(&mut flow.expr);
                self.branches(flow);
            }
            Stmt::For(header, _) => {
                self.value(&mut header.2.expr);
                self.branches(&mut header.2);
            }
            Stmt::TryCatch(flow, _) => self.branches(flow),
            Stmt::Switch(switch, _) => {
                self.value(&mut switch.0);
                for BinaryExpr { lhs: condition, rhs: result } in &mut switch.1.expressions {
                    self.parts(condition);
                    self.value(result);
                }
            }
            Stmt::Import(import, _) => self.value(&mut import.0),
            Stmt::Var(variable, ..) => self.value(&mut variable.1),
            Stmt::Assignment(assignment) => {
                self.parts(&mut assignment.1.lhs);
                self.value(&mut assignment.1.rhs);
            }
            Stmt::Block(block) => self.block(block.statements_mut()),
            Stmt::Expr(result)
            | Stmt::BreakLoop(Some(result), ..)
            | Stmt::Return(Some(result), ..) => {
                self.value(result);
            }
            _ => {}
        }
    }

    fn branches(&self, flow: &mut FlowControl) {
        self.block(flow.body.statements_mut());
        self.block(flow.branch.statements_mut());
    }

    /// Rewrites an expression whose value may be kept, and measures that value if it can be large.
    fn value(&self, expression: &mut Expr) {
        self.parts(expression);
        let may_be_large = match expression {
            Expr::StringConstant(text, _) => text.len() > SHORT_TEXT,
            // Only these two operators work on strings and arrays.
            Expr::FnCall(call, _) if is_operator(call) => ["+", "-"].contains(&call.name.as_str()),
            Expr::Variable(..) | Expr::ThisPtr(_) | Expr::Dot(..) | Expr::Index(..) => true,
            Expr::FnCall(..) | Expr::Array(..) | Expr::Map(..) | Expr::InterpolatedString(..) => {
                true
            }
            _ => false,
        };
        if may_be_large {
            let (position, mut call) = (expression.position(), self.measure.clone());
            call.args.push(std::mem::take(expression));
            *expression = Expr::FnCall(call, position);
        }
    }

    /// Rewrites an expression's subexpressions, without measuring its own value.
    fn parts(&self, expression: &mut Expr) {
        self.call_in_place(expression);
        match expression {
            Expr::Array(items, _) | Expr::InterpolatedString(items, _) => self.values(items),
            Expr::And(items, _) | Expr::Or(items, _) | Expr::Coalesce(items, _) => {
                self.values(items)
            }
            Expr::Map(map, _) => {
                for (_, value) in &mut map.0 {
                    self.value(value);
                }
            }
            Expr::Stmt(block) => self.block(block.statements_mut()),
            Expr::FnCall(call, _) => self.arguments(call),
            Expr::Dot(chain, ..) | Expr::Index(chain, ..) => {
                if !is_name(&chain.lhs) {
                    self.value(&mut chain.lhs);
                }
                self.links(expression);
            }
            _ => {}
        }
    }

    /// Turns `key in this.map` and `len(this.map)` into method calls, which do not copy the map.
    fn call_in_place(&self, expression: &mut Expr) {
        let Expr::FnCall(call, position) = expression else { return };
        let is_of_property =
            call.args.first().is_some_and(|first| matches!(first, Expr::Dot(..)) && is_flat(first));
        if !is_of_property
            || !["contains", "len"].contains(&call.name.as_str())
            || self.is_scripts_own(call)
        {
            return;
        }
        let (mut method, position) = (call.clone(), *position);
        let mut chain = method.args.remove(0);
        method.hashes = FnCallHashes::from_native_only(method.hashes.native());
        let mut last = &mut chain;
        while let Expr::Dot(pair, ..) = last {
            last = &mut pair.rhs;
        }
        let pair =
            BinaryExpr { lhs: std::mem::take(last), rhs: Expr::MethodCall(method, position) };
        *last = Expr::Dot(pair.into(), ASTFlags::empty(), position);
        *expression = chain;
    }

    fn is_scripts_own(&self, call: &FnCallExpr) -> bool {
        let mut functions = self.ast.iter_functions();
        call.is_qualified()
            || functions.any(|function| {
                function.name == call.name && function.params.len() == call.args.len()
            })
    }

    fn values(&self, expressions: &mut [Expr]) {
        for expression in expressions {
            self.value(expression);
        }
    }

    fn arguments(&self, call: &mut FnCallExpr) {
        let is_scripts_own = self.is_scripts_own(call);
        let is_operator = is_operator(call);
        match &mut call.args[..] {
            [only] if is_operator => self.parts(only),
            // The left operand is held while the right one is worked out.
            [left, right] if is_operator => {
                if is_flat(right) {
                    self.parts(left)
                } else {
                    self.value(left)
                }
                self.parts(right);
            }
            // Rhai's own functions may change a variable that they are given first.
            [first, rest @ ..] if is_name(first) && !is_scripts_own => self.values(rest),
            all => self.values(all),
        }
    }

    /// Rewrites everything after the start of a chain such as `a.b[c].d(e)`, which nests to the
    /// right.
    fn links(&self, chain: &mut Expr) {
        let is_index = matches!(chain, Expr::Index(..));
        let (Expr::Dot(pair, flags, _) | Expr::Index(pair, flags, _)) = chain else { return };
        let (link, goes_on) = match &mut pair.rhs {
            Expr::Dot(next, ..) | Expr::Index(next, ..) if !flags.contains(ASTFlags::BREAK) => {
                (&mut next.lhs, true)
            }
            last => (last, false),
        };
        let mut is_method = false;
        match link {
            _ if is_index => self.value(link),
            Expr::MethodCall(call, _) => {
                self.values(&mut call.args);
                is_method = true;
            }
            _ => {}
        }
        if goes_on {
            self.links(&mut pair.rhs);
        }
        if goes_on && is_method {
            self.measure_first_link(&mut pair.rhs);
        }
    }

    /// Turns `method().rest` into `method().measured().rest`.
    fn measure_first_link(&self, chain: &mut Expr) {
        let position = chain.position();
        let (Expr::Dot(pair, ..) | Expr::Index(pair, ..)) = chain else { return };
        let lhs =
            std::mem::replace(&mut pair.lhs, Expr::MethodCall(self.measure.clone(), position));
        let rhs = std::mem::take(chain);
        *chain = Expr::Dot(BinaryExpr { lhs, rhs }.into(), ASTFlags::empty(), position);
    }
}

/// Builds a call to [`MEASURE`] by parsing one, since Rhai has no other way to. The call ignores
/// any script function of that name.
fn call_of_measure(engine: &Engine) -> Box<FnCallExpr> {
    let ast = engine.compile_expression(format!("{MEASURE}(0)")).expect("the text is constant");
    let mut call = match ast.statements() {
        [Stmt::Expr(expression)] if let Expr::FnCall(call, _) = &**expression => call.clone(),
        [Stmt::FnCall(call, _)] => call.clone(),
        _ => unreachable!("the text is one call"),
    };
    call.hashes = FnCallHashes::from_native_only(call.hashes.native());
    call.args.clear();
    call
}

fn is_operator(call: &FnCallExpr) -> bool {
    !call.name.starts_with(|letter: char| letter.is_alphabetic() || letter == '_')
}

fn is_name(expression: &Expr) -> bool {
    matches!(expression, Expr::Variable(..) | Expr::ThisPtr(_))
}

/// Whether an expression is a constant, a variable or a variable's property. Evaluating those holds
/// no temporary values.
fn is_flat(expression: &Expr) -> bool {
    match expression {
        Expr::Dot(pair, ..) => is_flat(&pair.lhs) && is_flat(&pair.rhs),
        Expr::Property(..) | Expr::IntegerConstant(..) | Expr::FloatConstant(..) => true,
        Expr::StringConstant(..) | Expr::BoolConstant(..) | Expr::Unit(_) => true,
        _ => is_name(expression),
    }
}
