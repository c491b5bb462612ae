//! A modal dialog that asks a question with a few buttons.

use egui::{Button, Id, Key, Modal, Ui};

/// The answer that Escape gives.
const NO_ANSWER: &str = "";

/// Shows a question, and returns the label of the answer once there is one. Enter chooses the first
/// label unless another has the focus, so the first must be the one that loses no work.
pub fn choose(ui: &Ui, text: &str, labels: &[&'static str]) -> Option<&'static str> {
    let pressed = |key| ui.input(|input| input.key_pressed(key));
    let mut answer = labels.first().filter(|_| pressed(Key::Enter));
    answer = answer.or(pressed(Key::Escape).then_some(&NO_ANSWER));
    Modal::new(Id::new("question")).show(ui, |ui| {
        ui.set_width(420.0);
        ui.spacing_mut().item_spacing.y = 12.0;
        ui.label(text);
        ui.horizontal(|ui| {
            for (index, label) in labels.iter().enumerate() {
                if ui.add(Button::new(*label).selected(index == 0)).clicked() {
                    answer = Some(label);
                }
            }
        });
    });
    answer.copied()
}
