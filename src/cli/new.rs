use std::path::PathBuf;

use super::lab_choice::LabChoice;
use super::terminal;
use crate::lab::scaffold::Draft;
use crate::lab::{Folder, Lab};
use crate::text::one_line;
use crate::verdict::Exit;

/// Add the next-numbered chapter: a copy of another, or your own program
#[derive(clap::Args)]
#[command(
    override_usage = "game-math-lab new <NAME> [--lab <DIR>] <--from <CHAPTER> | -- <COMMAND>...>",
    after_help = "Examples:\n  game-math-lab new hero --from movement\n  game-math-lab new jump -- python3 jump.py '{trace}'"
)]
pub struct Args {
    /// Letters, digits, - and _
    name: String,
    /// The chapter to copy, without its expectations; one of this lab's, else a built-in one
    #[arg(
        long,
        value_name = "CHAPTER",
        required_unless_present = "command",
        conflicts_with = "command"
    )]
    from: Option<String>,
    /// The program and its arguments, which run in the lab's folder without a shell
    #[arg(last = true)]
    command: Vec<String>,
    #[command(flatten)]
    lab: LabChoice,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let root = args.lab.lab.clone().or_else(Folder::nearest).unwrap_or_else(|| PathBuf::from("."));
    let draft = match &args.from {
        Some(word) => {
            let own = Lab::load(Folder::Disk(root.clone()))?;
            let is_own = own.select(std::slice::from_ref(word)).is_ok();
            let lab = if is_own { own } else { Lab::load(Folder::BuiltIn)? };
            Draft::copied(&args.name, &lab.folder, lab.select_one(word)?)?
        }
        None => Draft::wrapping(&args.name, &args.command),
    };
    let (number, file) = draft.add(&root, &args.name)?;
    for name in &draft.unset {
        terminal::tell(
            "warning",
            &format!("give `{name}` a value under [params] in {file}, or write `{{{{` for a brace"),
        );
    }
    let flag = args.lab.flag();
    terminal::print(&format!(
        "wrote {}\nnext: game-math-lab bless {number}{flag}\n",
        one_line(&file)
    ));
    Ok(Exit::Passed)
}
