//! File > Export: saves the scene, asks for a folder, and exports in the background.

use std::path::PathBuf;

use egui::Ui;

use super::export::{ExportError, Exported, Exporter, Platform, file_name_for};
use super::job::Job;
use super::{Document, ok_or_log};
use crate::files;

pub struct Exporting {
    exporter: Exporter,
    /// The platform, and the folder as it is typed.
    asking: Option<(Platform, String)>,
    running: Option<Job<Result<Exported, ExportError>>>,
    /// How the last export ended.
    outcome: String,
}

impl Exporting {
    pub fn new(exporter: Exporter) -> Self {
        Self { exporter, asking: None, running: None, outcome: String::new() }
    }

    pub fn is_asking(&self) -> bool {
        self.asking.is_some()
    }

    pub fn ask(&mut self, document: &Document) {
        (self.asking, self.outcome) =
            (Some((Platform::Desktop, usual_folder(document, Platform::Desktop))), String::new());
    }

    pub fn show(&mut self, ui: &Ui, document: &Document) {
        if let Some(job) = self.running.take_if(|job| job.is_finished()) {
            let result = job.finish();
            let level = if let Some(Ok(_)) = result { log::Level::Info } else { log::Level::Error };
            self.outcome = match result {
                Some(Ok(exported)) => {
                    exported.warnings.iter().for_each(|warning| log::warn!("{warning}"));
                    format!(
                        "Exported {:.1} MB. Start it with {}",
                        exported.bytes as f64 / 1e6,
                        exported.program.display()
                    )
                }
                Some(Err(error)) => error.to_string(),
                None => "The export stopped unexpectedly.".into(),
            };
            log::log!(level, "{}", self.outcome);
        }
        let Some(((mut platform, mut folder), project)) =
            self.asking.take().zip(document.project())
        else {
            return;
        };
        let (mut starts, mut closes) =
            (false, ui.input(|input| input.key_pressed(egui::Key::Escape)));
        egui::Modal::new(egui::Id::new("export")).show(ui, |ui| {
            ui.set_width(480.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            ui.heading(format!("Export {}", project.name));
            ui.horizontal(|ui| {
                let (before, all) = (
                    platform,
                    [
                        (Platform::Desktop, "This system"),
                        (Platform::Web, "The web"),
                        (Platform::Windows, "Windows"),
                    ],
                );
                for (choice, label) in all
                    .into_iter()
                    .filter(|(choice, _)| !cfg!(windows) || *choice != Platform::Windows)
                {
                    ui.selectable_value(&mut platform, choice, label);
                }
                if folder == usual_folder(document, before) {
                    folder = usual_folder(document, platform);
                }
            });
            ui.add(egui::TextEdit::singleline(&mut folder).desired_width(f32::INFINITY));
            ui.add(egui::Label::new(&self.outcome).selectable(true));
            ui.horizontal(|ui| {
                let is_idle = self.running.is_none();
                starts =
                    ui.add_enabled(is_idle, egui::Button::new("Export").selected(true)).clicked();
                starts |= is_idle && ui.input(|input| input.key_pressed(egui::Key::Enter));
                closes |= ui.button("Close").clicked();
                if !is_idle {
                    ui.spinner();
                }
            });
        });
        if let Some(file) = ok_or_log(files::absolute(project.path())).filter(|_| starts) {
            let (exporter, to) =
                (self.exporter.clone(), files::folder_of(&file).join(PathBuf::from(folder.trim())));
            (self.running, self.outcome) = (
                Some(Job::start("export", move || exporter.export(file, platform, to))),
                String::new(),
            );
        }
        self.asking = (!closes || self.running.is_some()).then_some((platform, folder));
    }
}

/// The folder that is offered: one for each platform, under `Exports` in the project's own.
fn usual_folder(document: &Document, platform: Platform) -> String {
    let Some(project) = document.project() else { return String::new() };
    let suffix =
        if platform == Platform::Desktop { String::new() } else { format!(" for {platform:?}") };
    let name = format!("{}{suffix}", file_name_for(&project.name));
    files::whole(&project.path().with_file_name("Exports").join(name)).display().to_string()
}
