use crate::verdict::Exit;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> anyhow::Result<Exit> {
    anyhow::bail!("`diff` is not built yet")
}
