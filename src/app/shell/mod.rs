//! The frame round the panels: the dock, the bars, the dialogs, and the window itself.

pub mod dialogs;
pub mod dock;
pub mod files;
pub mod loss;
pub mod menu_bar;
pub mod panels;
pub mod settings_file;
pub mod status;
pub mod window;
