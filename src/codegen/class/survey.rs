//! What must be known of a class's own code before any of it is generated.

use rustc_hash::FxHashMap;

use crate::codegen::walk::Node;
use crate::semantics::Symbols;
use crate::semantics::tree::{ClassBody, ExpressionKind, Initialiser, Lambda, StatementKind};

#[derive(Default)]
pub struct Survey {
    pub has_assertion: bool,
    /// Lambdas are numbered in the order in which they end.
    lambdas: FxHashMap<*const Lambda, usize>,
}

impl Survey {
    pub fn of_class(symbols: &Symbols, class: &ClassBody) -> Survey {
        let initialisers = class.initialisers.iter().map(|initialiser| match initialiser {
            Initialiser::Field(field, value) => (symbols.field(*field).span, Node::Expression(value)),
            Initialiser::Block { block, .. } => (block.end, Node::Block(block)),
        });
        let methods = class.methods.iter().map(|method| (method.block.end, Node::Block(&method.block)));
        let mut members: Vec<_> = initialisers.chain(methods).collect();
        members.sort_by_key(|member| member.0);
        Survey::of(members.into_iter().map(|member| member.1))
    }

    pub fn of<'a>(code: impl Iterator<Item = Node<'a>>) -> Survey {
        let mut survey = Survey::default();
        code.for_each(|node| survey.visit(node));
        survey
    }

    pub fn lambda_count(&self) -> usize {
        self.lambdas.len()
    }

    pub fn lambda_number(&self, lambda: &Lambda) -> usize {
        self.lambdas[&std::ptr::from_ref(lambda)]
    }

    fn visit(&mut self, node: Node) {
        if !matches!(node, Node::Class(_)) {
            node.children(&mut |child| self.visit(child));
        }
        match node {
            Node::Statement(statement) => self.has_assertion |= matches!(statement.kind, StatementKind::Assert { .. }),
            Node::Expression(expression) if let ExpressionKind::Lambda(lambda) = &expression.kind => {
                self.lambdas.insert(&raw const **lambda, self.lambdas.len());
            }
            _ => {}
        }
    }
}
