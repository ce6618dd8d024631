//! A chapter's page as HTML that runs nothing and loads nothing.

use maud::{Markup, PreEscaped};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::text::{one_line, printable};

pub fn render(page: &str) -> Markup {
    let page = printable(page);
    let mut html = String::new();
    // Whether each link or image still open became a link.
    let mut open_links = Vec::new();
    let events = Parser::new_ext(&page, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
        .filter_map(|event| {
            Some(match event {
                Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
                // An entity such as `&#27;` is decoded only now.
                Event::Text(text) if !text.contains(['\n', '\t']) => {
                    Event::Text(one_line(&text).into_owned().into())
                }
                Event::Start(Tag::HtmlBlock) => {
                    Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))
                }
                Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::CodeBlock),
                Event::Start(Tag::Heading { level, id, classes, attrs }) => {
                    Event::Start(Tag::Heading { level: under_the_title(level), id, classes, attrs })
                }
                Event::End(TagEnd::Heading(level)) => {
                    Event::End(TagEnd::Heading(under_the_title(level)))
                }
                // An image would be a network request, so it becomes a link to itself.
                Event::Start(
                    Tag::Link { link_type, dest_url, title, id }
                    | Tag::Image { link_type, dest_url, title, id },
                ) => {
                    let is_safe = ["https://", "http://", "#"]
                        .iter()
                        .any(|start| dest_url.starts_with(start));
                    open_links.push(is_safe);
                    is_safe.then_some(Event::Start(Tag::Link { link_type, dest_url, title, id }))?
                }
                Event::End(TagEnd::Link | TagEnd::Image) => {
                    open_links.pop()?.then_some(Event::End(TagEnd::Link))?
                }
                other => other,
            })
        });
    pulldown_cmark::html::push_html(&mut html, events);
    PreEscaped(html)
}

fn under_the_title(level: HeadingLevel) -> HeadingLevel {
    HeadingLevel::try_from((level as usize + 1).max(3)).unwrap_or(HeadingLevel::H6)
}
