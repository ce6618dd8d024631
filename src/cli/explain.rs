use super::lab_choice::LabChoice;
use super::terminal;
use crate::text::{one_line, printable};
use crate::verdict::{Exit, Setting};

/// Print a chapter's page, and each parameter with its unit, default and range
#[derive(clap::Args)]
#[command(after_help = "Example:\n  game-math-lab explain movement")]
pub struct Args {
    /// A number (3, CH03) or a name
    chapter: String,
    #[command(flatten)]
    lab: LabChoice,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let lab = args.lab.load()?;
    let chapter = lab.select_one(&args.chapter)?;
    let mut parts = vec![
        one_line(&format!("{} {}: {}", chapter.id(), chapter.name, chapter.title)).into_owned(),
    ];
    parts.extend(chapter.page.as_deref().map(printable));
    parts.extend(chapter.command().map(|command| format!("It runs: {command}")));
    parts.extend(chapter.skip.iter().map(|reason| format!("It is skipped: {}", one_line(reason))));
    let settings = chapter.settings(&chapter.params);
    if !settings.is_empty() {
        parts.push(format!("## Parameters in {}", one_line(&lab.folder.shown(&chapter.file))));
        parts.extend(settings.iter().map(describe));
        parts.push(format!(
            "To try another value: game-math-lab try {} NAME=VALUE{}",
            chapter.number,
            args.lab.flag()
        ));
    }
    terminal::print(&(parts.join("\n\n") + "\n"));
    Ok(Exit::Passed)
}

fn describe(setting: &Setting) -> String {
    let mut text = one_line(&format!("{} = {}", setting.name, setting.value)).into_owned();
    if !setting.meaning.is_empty() {
        let unit = if setting.unit.is_empty() { "none" } else { setting.unit };
        text += &format!(
            "\n    {}\n    unit: {unit}; default: {}\n    range: {}",
            setting.meaning, setting.default, setting.range
        );
    }
    text
}
