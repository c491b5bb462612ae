//! The command line.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, PossibleValue, TypedValueParser};
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum, ValueHint, value_parser};
use filbert::files;

use crate::commands::bench::Workload;
use crate::demos::{self, DemoEntry};
use crate::exercises::{self, Exercise};
use crate::play::{PlayOptions, Press, WindowOptions, press, seconds};

const EXAMPLES: &str = "\
Examples:
  sandbox                                 open the showcase in the editor
  sandbox teapot.obj                      open a model, a scene or a project
  sandbox demo breakout                   play a demo
  sandbox check clear-color               check your work on an exercise
  sandbox play cellar                     play an example game, or a file
  sandbox play level.glb --walk           walk about in a model or a scene
  sandbox export My.hproj -o game         make a folder to give to a friend
  sandbox render shadows -o shadows.png   draw with no window
  sandbox render triangle --trace         print the GL calls
  sandbox info teapot.obj --json          describe a file";

/// The editor, demos and tools of the Filbert rendering engine.
#[derive(Parser)]
#[command(name = "sandbox", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// A model (.obj, .gltf, .glb), a scene (.hazel), a project (.hproj) or a map (.tmx, .ldtk) to
    /// open in the editor
    #[arg(value_parser = PathBufValueParser::new().try_map(file_to_open))]
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub window: WindowOptions,
    /// Print one JSON value, and nothing else, on standard output
    #[arg(long, global = true)]
    pub json: bool,
    /// Save a Chrome trace of the run's frames, systems and passes
    #[arg(long, global = true, value_name = "OUT.json", value_parser = ending_in("json"))]
    pub profile: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the demos
    List,
    /// Run a demo in a window
    Demo {
        #[arg(value_name = "NAME", value_parser = DemoName)]
        demo: &'static DemoEntry,
        /// Move one of a demo's sliders, as in zoom=2; may be repeated
        #[arg(long, value_name = "SLIDER=VALUE", value_parser = setting)]
        set: Vec<(String, f32)>,
        #[command(flatten)]
        window: WindowOptions,
    },
    /// Check your work on one of the course's exercises
    Check(CheckOptions),
    /// Run a scene or a project as a game
    Play {
        /// A scene, a map, a project, or an example: `cellar`, `windfall` or `platformer`
        #[arg(value_parser = PathBufValueParser::new().map(example_or_file))]
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        /// Make it all solid, and walk about in it with WASD and the mouse
        #[arg(long)]
        walk: bool,
        #[command(flatten)]
        options: PlayOptions,
    },
    /// Make a folder in which a project runs by itself
    Export(ExportOptions),
    /// Draw a demo or a file to a PNG, with no window
    Render(RenderOptions),
    /// Describe a model or a scene
    Info {
        file: PathBuf,
        #[command(flatten)]
        model: ModelOptions,
        /// The moment of --animation to measure
        #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = seconds)]
        #[arg(requires = "animation")]
        time: f32,
    },
    /// Save a scene or a model as a scene
    Convert {
        input: PathBuf,
        #[arg(value_name = "OUTPUT.hazel", value_parser = ending_in("hazel"))]
        output: PathBuf,
    },
    /// Try every texture and attachment format on this driver
    Formats,
    /// Time a workload
    Bench(BenchOptions),
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct CheckOptions {
    #[arg(value_name = "NAME", value_parser = exercise, required_unless_present = "list")]
    pub exercise: Option<Exercise>,
    /// List the exercises
    #[arg(long, conflicts_with_all = ["exercise", "solution", "debug", "start", "output"])]
    pub list: bool,
    /// Take our solution in place of your version
    #[arg(long)]
    pub solution: bool,
    /// Run it in the editor, where F9 opens the frame debugger
    #[arg(long, conflicts_with = "output")]
    pub debug: bool,
    /// Outside a checkout, write the file to edit under the working folder
    #[arg(long, conflicts_with_all = ["solution", "debug", "output"])]
    pub start: bool,
    /// The picture of yours, the goal and their difference [default: NAME-difference.png, if they
    /// differ]
    #[arg(short, long, value_name = "OUT.png", value_parser = ending_in("png"))]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub window: WindowOptions,
}

#[derive(Args)]
pub struct ModelOptions {
    /// Pose a model at --time of this clip
    #[arg(long, value_name = "NAME_OR_INDEX")]
    pub animation: Option<String>,
    /// Take this one of a glTF file's scenes
    #[arg(long, value_name = "INDEX")]
    pub scene: Option<usize>,
}

#[derive(Args)]
pub struct ExportOptions {
    /// A project's .hproj, or its folder
    #[arg(value_parser = PathBufValueParser::new().map(example_or_file))]
    #[arg(value_hint = ValueHint::AnyPath)]
    pub project: PathBuf,

    /// The folder to write: a new one, an empty one, or that of an earlier export
    #[arg(short, long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    pub output: PathBuf,

    /// Export for a browser
    #[arg(long)]
    pub web: bool,

    /// Export for Windows, from any system
    #[arg(long, conflicts_with = "web")]
    pub windows: bool,
}

#[derive(Args)]
pub struct RenderOptions {
    /// A demo's name, a model, a scene or a project
    #[arg(value_parser = PathBufValueParser::new().try_map(source))]
    #[arg(value_hint = ValueHint::FilePath)]
    pub source: Source,
    /// The picture to write
    #[arg(short, long, value_name = "OUT.png", value_parser = ending_in("png"))]
    #[arg(required_unless_present_any = ["trace", "pick"])]
    pub output: Option<PathBuf>,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: [u32; 2],
    /// The moment to show
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = seconds)]
    pub time: f32,
    #[command(flatten)]
    pub model: ModelOptions,
    /// Move one of a demo's sliders, as in zoom=2; may be repeated
    #[arg(long, value_name = "SLIDER=VALUE", value_parser = setting)]
    pub set: Vec<(String, f32)>,
    /// Look through one of a glTF file's cameras
    #[arg(long, value_name = "NAME_OR_INDEX")]
    pub camera: Option<String>,
    /// Pick one of a glTF file's material variants
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
    /// Show a scene after it has played for --time
    #[arg(long)]
    pub play: bool,
    /// Make it all solid, and play as somebody who walks about in it
    #[arg(long, requires = "play")]
    pub walk: bool,
    /// While it plays, hold a key between two moments; may be repeated
    #[arg(long, value_name = "KEY@FROM-TO", value_parser = press, requires = "play")]
    pub press: Vec<Press>,
    /// Multisampling; 1 is off [default: 4, or the most that the driver has]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub samples: Option<u32>,
    /// `high` turns on all the indirect light, whatever the scene says
    #[arg(long, value_enum, default_value_t)]
    pub quality: Quality,
    /// The target to write, made viewable
    #[arg(long, value_enum, default_value_t)]
    pub attachment: Picture,
    /// Print the GL calls of the set-up and of one frame
    #[arg(long)]
    pub trace: bool,
    /// Report the entity at this pixel, counted from the top left; may be repeated
    #[arg(long, value_name = "X,Y", value_parser = pixel)]
    pub pick: Vec<[u32; 2]>,
}

#[derive(Clone)]
pub enum Source {
    Demo(&'static DemoEntry),
    File(PathBuf),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub enum Picture {
    #[default]
    Color,
    Normal,
    Id,
    Depth,
    Shadow,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Quality {
    Low,
    #[default]
    Medium,
    High,
}

#[derive(Args)]
pub struct BenchOptions {
    pub workload: Workload,
    /// The number of sprites, cubes, rooms, bodies, scripts or tiles [default: the workload's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=10_000_000))]
    pub count: Option<u32>,
    /// The frames to time, after ten that warm up
    #[arg(long, value_name = "N", default_value_t = 30)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub frames: u32,
    /// Save frame 10
    #[arg(long, value_name = "OUT.png", value_parser = ending_in("png"))]
    pub shot: Option<PathBuf>,
    /// For `level`, `level-still` and `level-walk`: a scene of your own, in place of the rooms
    #[arg(long, value_name = "FILE", conflicts_with = "count")]
    pub scene: Option<PathBuf>,
    /// For `level` and `level-still`: the picture's size [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// For `level` and `level-still`: the renderer's settings [default: medium]
    #[arg(long)]
    pub quality: Option<Quality>,
    /// Draw to a framebuffer instead of a window
    #[arg(long)]
    pub headless: bool,
}

/// Parses a demo's name, and lists the names for `--help` and for completions.
#[derive(Clone)]
struct DemoName;

impl TypedValueParser for DemoName {
    type Value = &'static DemoEntry;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        (demo as fn(&str) -> _).parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue>>> {
        Some(Box::new(demos::ALL.iter().map(|demo| PossibleValue::new(demo.name))))
    }
}

fn demo(name: &str) -> Result<&'static DemoEntry, String> {
    demos::find(name).ok_or_else(|| {
        let meant = nearest(name, demos::ALL.iter().map(|demo| demo.name.into()));
        format!("there is no such demo. Did you mean `{meant}`? `sandbox list` has them all")
    })
}

fn exercise(name: &str) -> Result<Exercise, String> {
    let all = exercises::all();
    all.iter().find(|exercise| exercise.work.name == name).cloned().ok_or_else(|| {
        let meant = nearest(name, all.iter().map(|exercise| exercise.work.name.into()));
        format!("there is no such exercise. Did you mean `{meant}`? `--list` has them all")
    })
}

fn example_or_file(path: PathBuf) -> PathBuf {
    let example = path.to_str().and_then(demos::example_game).filter(|_| !path.is_file());
    example.map_or(path, Into::into)
}

fn source(path: PathBuf) -> Result<Source, String> {
    let path = example_or_file(path);
    match path.to_str().filter(|name| is_word(&path) || demos::find(name).is_some()) {
        Some(name) => demo(name).map(Source::Demo),
        None => Ok(Source::File(path)),
    }
}

fn file_to_open(path: PathBuf) -> Result<PathBuf, String> {
    if !is_word(&path) {
        return Ok(path);
    }
    let cli = Cli::command();
    let commands = cli.get_subcommands().map(|command| command.get_name().to_owned());
    let demos = demos::ALL.iter().map(|demo| format!("demo {}", demo.name));
    let meant = nearest(&path.to_string_lossy(), commands.chain(demos));
    Err(format!("there is no such file or command. Did you mean `sandbox {meant}`?"))
}

/// Whether it reads as a name rather than as a file.
fn is_word(path: &Path) -> bool {
    path.extension().is_none() && path.components().count() == 1 && !path.exists()
}

/// The choice whose last word is most like what was typed.
fn nearest(typed: &str, choices: impl Iterator<Item = String>) -> String {
    let likeness = |choice: &String| {
        strsim::jaro_winkler(&typed.to_lowercase(), choice.rsplit(' ').next().unwrap_or(choice))
    };
    choices.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default()
}

/// So that two arguments in the wrong order cannot overwrite a model.
fn ending_in(extension: &'static str) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| match files::extension(&path) == extension {
        true => Ok(path),
        false => Err(format!("the name should end in .{extension}")),
    })
}

fn pair(text: &str, separators: &[char]) -> Option<[u32; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let size = pair(text, &['x', 'X']).filter(|size| !size.contains(&0));
    size.ok_or("a size is two whole numbers above 0, such as 1280x720")
}

fn pixel(text: &str) -> Result<[u32; 2], &'static str> {
    pair(text, &[',']).ok_or("a pixel is two whole numbers, such as 640,360")
}

fn setting(text: &str) -> Result<(String, f32), &'static str> {
    let parts = text.split_once('=').and_then(|(name, value)| Some((name, value.parse().ok()?)));
    let (name, value) = parts.ok_or("a setting is a slider and a number, such as zoom=2")?;
    Ok((name.into(), value))
}
