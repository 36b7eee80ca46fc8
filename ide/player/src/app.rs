//! What a host shows, and what it draws the stage with.

/// The player or the editor.
pub trait App {
    fn frame(&mut self, ui: &mut egui::Ui, screen: &mut dyn Screen);
    fn title(&self) -> String;
    /// The close button was pressed. The window stays until [`is_finished`](Self::is_finished).
    fn ask_to_close(&mut self);
    fn is_finished(&self) -> bool;
    /// The window must close with no question asked. Returns whether there was work, which is now safe.
    fn rescue(&mut self) -> bool;
}

/// Whatever turns a scene into a picture that egui can show.
pub trait Screen {
    fn draw(&mut self, scene: &pounce_engine::Scene<'_>, size: [u32; 2]) -> egui::TextureId;

    /// Changes when the pictures that it gave before are lost.
    fn generation(&self) -> u64 {
        0
    }
}
