//! Which lines lie within the namespaces, workloads, nodes and text of the page's scope.

use memchr::memmem;
use serde::{Deserialize, Serialize};

use super::corpus::{Origin, lines_of};
use super::entries::line_end;
use crate::k8s::names::{is_name_byte, split_namespace};
use crate::model::{Authorship, Block, Name, ViewScope};
use crate::read::line::with_head;

/// A pod's line is inside if the pod is. Any other line is inside if it, or its source's name, names what was chosen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LineScope {
    scope: ViewScope,
    /// The name and namespace of each pod that the chosen names take in, sorted.
    pods: Vec<(Name, Option<Name>)>,
}

/// The pod that wrote a line, with its namespace if that is known, and the node.
#[derive(Default)]
struct Writer<'a> {
    pod: &'a [u8],
    namespace: &'a [u8],
    node: &'a [u8],
}

impl<'a> Writer<'a> {
    fn of(author: &'a Authorship) -> Self {
        let bytes = |name: &'a Option<Name>| name.as_deref().unwrap_or_default().as_bytes();
        Self {
            pod: bytes(&author.pod),
            namespace: bytes(&author.namespace),
            node: bytes(&author.node),
        }
    }
}

impl LineScope {
    pub fn new(scope: &ViewScope, mut pods: Vec<(Name, Option<Name>)>) -> Self {
        pods.sort_unstable();
        let scope = ViewScope {
            text: scope.text.to_ascii_lowercase(),
            ..scope.clone()
        };
        Self { scope, pods }
    }

    /// `false` if one pod wrote the whole block, and it lies outside.
    pub(super) fn may_hold(&self, origin: &Origin, block: &Block) -> bool {
        let lines = lines_of(block);
        match origin.authors_in(block) {
            [author] if author.lines.start <= lines.start && lines.end <= author.lines.end => {
                author.pod.is_none() || self.has_pod(&Writer::of(author))
            }
            _ => true,
        }
    }

    /// `origin` serves the block that the entry at `line` is in.
    pub(super) fn holds(&self, origin: &Origin, block: &Block, line: u32, entry: &[u8]) -> bool {
        let authors = origin.authors_in(block);
        let author = authors[authors.partition_point(|it| it.lines.end <= line)..].first();
        let author = author.filter(|author| author.lines.contains(&line));
        let author = author.map(Writer::of).unwrap_or_default();
        let by_prefix = with_head(&entry[..line_end(entry, 0)], |head| {
            let prefix = head.writer;
            let writer = Writer {
                pod: prefix.pod,
                namespace: prefix.namespace,
                node: prefix.host,
            };
            let has_prefix = !prefix.pod.is_empty() || !prefix.host.is_empty();
            has_prefix.then(|| self.holds_line_of(&writer, origin, entry))
        });
        by_prefix
            .flatten()
            .unwrap_or_else(|| self.holds_line_of(&author, origin, entry))
    }

    fn holds_line_of(&self, writer: &Writer, origin: &Origin, entry: &[u8]) -> bool {
        let texts = [writer.pod, writer.node, origin.name.as_bytes(), entry];
        let names_any = |names: &[String]| {
            let is_named = |name: &String| {
                let name = split_namespace(name).1.as_bytes();
                texts.iter().any(|text| starts_a_word_in(text, name))
            };
            names.is_empty() || names.iter().any(is_named)
        };
        let has_names = if writer.pod.is_empty() {
            names_any(&self.scope.namespaces)
                && names_any(&self.scope.workloads)
                && names_any(&self.scope.nodes)
        } else {
            self.has_pod(writer)
        };
        let wanted = self.scope.text.as_bytes();
        let has_text = |text: &&[u8]| memmem::find(&text.to_ascii_lowercase(), wanted).is_some();
        has_names && (wanted.is_empty() || texts.iter().any(has_text))
    }

    fn has_pod(&self, writer: &Writer) -> bool {
        let first = self
            .pods
            .partition_point(|(name, _)| name.as_bytes() < writer.pod);
        let mut namesakes = self.pods[first..]
            .iter()
            .take_while(|(name, _)| name.as_bytes() == writer.pod);
        let agrees = |namespace: &Name| namespace.as_bytes() == writer.namespace;
        !self.scope.has_names()
            || namesakes
                .any(|(_, it)| writer.namespace.is_empty() || it.as_ref().is_none_or(agrees))
    }
}

/// `cart` is in `shop/cart` and in `cart-6d5f-x2`, and neither in `go-cart` nor in `carton`.
fn starts_a_word_in(text: &[u8], name: &[u8]) -> bool {
    memmem::find_iter(text, name).any(|start| {
        let (before, after) = (text[..start].last(), text.get(start + name.len()));
        before.is_none_or(|&byte| byte == b'.' || !is_name_byte(byte))
            && after.is_none_or(|byte| !byte.is_ascii_alphanumeric())
    })
}
