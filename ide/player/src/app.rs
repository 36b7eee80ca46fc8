//! What a host shows, and what it draws the stage with.

use crate::controls::TouchButton;

/// The player or the editor.
pub trait App {
    fn frame(&mut self, ui: &mut egui::Ui, screen: &mut dyn Screen);
    fn title(&self) -> String;
    /// The close button was pressed. The window stays until [`is_finished`](Self::is_finished).
    fn ask_to_close(&mut self);
    fn is_finished(&self) -> bool;
    /// The window may close at any moment, with no question asked. Returns whether there was work, which is now safe.
    fn rescue(&mut self) -> bool;
}

/// Whatever turns a scene into a picture that egui can show.
pub trait Screen {
    fn draw(&mut self, scene: &pounce_engine::Scene<'_>, size: [u32; 2]) -> egui::TextureId;

    /// The picture that was drawn last as the asking began. Ask once a frame until it comes.
    fn photograph(&mut self) -> Option<pounce_engine::Pixmap>;

    /// Tells where this frame's touch buttons are. A page lays an element over each.
    fn name_buttons(&mut self, _buttons: &[TouchButton]) {}

    /// Changes when the pictures that it gave before are lost.
    fn generation(&self) -> u64 {
        0
    }
}
