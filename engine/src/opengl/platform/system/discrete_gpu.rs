//! On a Windows laptop with two GPUs, OpenGL gets the weak one unless the program exports these.

// SAFETY: the vendors reserve both names for this, so no other symbol has them.
#[unsafe(export_name = "NvOptimusEnablement")]
#[used]
static NVIDIA: u32 = 1;

// SAFETY: as above.
#[unsafe(export_name = "AmdPowerXpressRequestHighPerformance")]
#[used]
static AMD: u32 = 1;

// A library cannot give a program's linker arguments, but it can leave them in this section.
std::arch::global_asm!(
    ".section .drectve",
    r#".ascii " -export:NvOptimusEnablement,data -export:AmdPowerXpressRequestHighPerformance,data""#,
    ".text",
);
