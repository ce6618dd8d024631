//! A chapter's page as HTML that runs nothing and loads nothing.
//!
//! A paragraph that is only an image, such as `![caption](ch04-chain.svg)`, places one of the
//! chapter's own figures. The number is not read, so a copied chapter keeps its figures.

use std::ops::Range;

use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::text::{one_line, printable};

const OPTIONS: Options = Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH);

/// A place in a page for one of the chapter's figures.
struct FigurePlace {
    /// The bytes of the page that it takes.
    range: Range<usize>,
    /// As the experiment names it: "" for the main figure.
    name: String,
    caption: String,
}

/// `chain` for `ch04-chain.svg`, and "" for `ch04.svg`.
fn figure_name(file: &str) -> Option<&str> {
    let stem = file.strip_prefix("ch")?.strip_suffix(".svg")?;
    let (number, name) = stem.split_once('-').unwrap_or((stem, ""));
    number.parse::<u32>().ok().map(|_| name)
}

fn figure_places(page: &str) -> Vec<FigurePlace> {
    let (mut places, mut paragraph) = (Vec::<FigurePlace>::new(), "");
    for (event, range) in Parser::new_ext(page, OPTIONS).into_offset_iter() {
        match event {
            Event::Start(Tag::Paragraph) => paragraph = page[range].trim(),
            Event::End(TagEnd::Paragraph) => paragraph = "",
            Event::Start(Tag::Image { dest_url, .. }) if page[range.clone()] == *paragraph => {
                let name = figure_name(&dest_url).map(str::to_owned);
                places.extend(name.map(|name| FigurePlace { range, name, caption: String::new() }));
            }
            _ => {
                let place = places.last_mut().filter(|place| place.range.contains(&range.start));
                match (place, &event) {
                    (
                        Some(place),
                        Event::Text(text) | Event::Code(text) | Event::InlineHtml(text),
                    ) => {
                        place.caption += &one_line(text);
                    }
                    (Some(place), Event::SoftBreak | Event::HardBreak) => place.caption.push(' '),
                    _ => {}
                }
            }
        }
    }
    places
}

/// The names of the figures that the page places.
pub fn figure_names(page: &str) -> Vec<String> {
    figure_places(&printable(page)).into_iter().map(|place| place.name).collect()
}

/// The page for a terminal: each figure becomes its caption and the name of its file.
pub fn plain(page: &str, stem: &str) -> String {
    let mut page = printable(page);
    for FigurePlace { range, name, caption } in figure_places(&page).into_iter().rev() {
        let dash = if name.is_empty() { "" } else { "-" };
        let file = one_line(&format!("{stem}{dash}{name}.svg")).into_owned();
        page.replace_range(range, &format!("[Figure {file}, written by `run`: {caption}]"));
    }
    page
}

/// The page with each of the named `figures` in its place, and then those that it does not place.
pub fn render(page: &str, figures: &[(&str, String)]) -> Markup {
    let page = printable(page);
    let places = figure_places(&page);
    let mut drawn = Vec::new();
    for place in &places {
        if let Some((_, svg)) = figures.iter().find(|(name, _)| *name == place.name) {
            let figure = html! { figure { (PreEscaped(svg)) figcaption { (place.caption) } } };
            drawn.push((place.range.clone(), figure.into_string()));
        }
    }
    let unplaced =
        figures.iter().filter(|(name, _)| places.iter().all(|place| place.name != *name));
    html! {
        (with_figures(&page, &drawn))
        @for (_, svg) in unplaced { figure { (PreEscaped(svg)) } }
    }
}

/// Each of `figures` is the bytes of a paragraph, and the HTML that replaces it.
fn with_figures(page: &str, figures: &[(Range<usize>, String)]) -> Markup {
    let mut html = String::new();
    // Whether each link or image still open became a link.
    let mut open_links = Vec::new();
    let events = Parser::new_ext(page, OPTIONS).into_offset_iter().filter_map(|(event, at)| {
        if let Some((_, figure)) = figures.iter().find(|(range, _)| range.contains(&at.start)) {
            let starts = matches!(event, Event::Start(Tag::Paragraph));
            return starts.then(|| Event::Html(figure.as_str().into()));
        }
        Some(match event {
            Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
            // An entity such as `&#27;` is decoded only now.
            Event::Text(text) if !text.contains(['\n', '\t']) => {
                Event::Text(one_line(&text).into_owned().into())
            }
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)),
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
                let is_safe =
                    ["https://", "http://", "#"].iter().any(|start| dest_url.starts_with(start));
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
