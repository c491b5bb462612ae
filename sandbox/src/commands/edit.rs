pub fn run(_: Option<std::path::PathBuf>, _: Option<u64>) -> filbert::Result<()> {
    Ok(())
}
