//! A file's elements as a tree that can be changed and written. An XML attribute is a child like any other.

use quick_xml::escape::{escape, partial_escape};

use crate::model::read::Element;
use crate::model::{Edition, schema};

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub tag: String,
    pub text: String,
    pub children: Vec<Node>,
    /// The format of the file that it came from.
    pub edition: Edition,
}

impl Node {
    /// Without what belongs to other namespaces, or only to a FED file.
    pub fn copy(element: Element<'_>, edition: Edition) -> Self {
        let is_ours = |tag: &str| !matches!(tag, "" | "xmlns") && !tag.contains([':', ' ']);
        let children = element.children().filter(|child| is_ours(child.tag()));
        // XML has no way to write most control characters.
        let mut text = element.text().replace("\r\n", "\n").replace('\r', "\n");
        text.retain(|c| c >= ' ' || matches!(c, '\n' | '\t'));
        let children = children.map(|child| Self::copy(child, edition)).collect();
        Self { tag: element.tag().into(), text, children, edition }
    }

    /// A new node from the same file.
    pub fn make(&self, tag: &str, text: &str) -> Self {
        Self { tag: tag.into(), text: text.into(), children: Vec::new(), edition: self.edition }
    }

    pub fn holding(self, children: impl IntoIterator<Item = Self>) -> Self {
        Self { children: children.into_iter().collect(), ..self }
    }

    pub fn add(&mut self, tag: &str, text: &str) {
        self.children.push(self.make(tag, text));
    }

    pub fn all(&self, tag: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn all_mut(&mut self, tag: &str) -> impl Iterator<Item = &mut Self> {
        self.children.iter_mut().filter(move |child| child.tag == tag)
    }

    /// A property's text; empty if it is absent.
    pub fn get(&self, tag: &str) -> &str {
        self.all(tag).next().map_or("", |child| &child.text)
    }

    /// The child with this tag, which is added if need be.
    pub fn child(&mut self, tag: &str) -> &mut Self {
        let index = self.children.iter().position(|child| child.tag == tag).unwrap_or_else(|| {
            self.add(tag, "");
            self.children.len() - 1
        });
        &mut self.children[index]
    }

    /// Removes the children with this tag.
    pub fn take(&mut self, tag: &str) -> Vec<Self> {
        self.children.extract_if(.., |child| child.tag == tag).collect()
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        self.all_mut(old).for_each(|child| child.tag = new.into());
    }

    /// Shows this node and then all below it. The readers bound the depth.
    pub fn visit(&mut self, visitor: &mut impl FnMut(&mut Self)) {
        visitor(self);
        self.children.iter_mut().for_each(|child| child.visit(visitor));
    }

    pub fn to_xml(&self, edition: Edition) -> String {
        let year = if edition == Edition::Ieee2025 { 2025 } else { 2010 };
        let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        self.write(&mut xml, 0, format!(" xmlns=\"http://standards.ieee.org/IEEE1516-{year}\""));
        xml
    }

    fn write(&self, xml: &mut String, depth: usize, mut attributes: String) {
        let (mut properties, mut elements): (Vec<&Self>, Vec<&Self>) =
            self.children.iter().partition(|child| schema::is_attribute(&self.tag, &child.tag));
        properties.sort_by_key(|property| &property.tag);
        properties.dedup_by_key(|property| &property.tag);
        for property in properties {
            attributes.extend([" ", &property.tag, "=\"", &escape(&property.text), "\""]);
        }
        let (indent, tag, text) = ("  ".repeat(depth), self.tag.as_str(), partial_escape(&self.text));
        if elements.is_empty() && text.is_empty() {
            return xml.extend([&indent, "<", tag, &attributes, "/>\n"]);
        }
        xml.extend([&indent, "<", tag, &attributes, ">", &text]);
        if !elements.is_empty() {
            let order = schema::children(tag).unwrap_or_default();
            elements
                .sort_by_key(|child| order.iter().position(|tag| *tag == child.tag).unwrap_or(order.len()));
            xml.push('\n');
            elements.into_iter().for_each(|child| child.write(xml, depth + 1, String::new()));
            xml.push_str(&indent);
        }
        xml.extend(["</", tag, ">\n"]);
    }
}
