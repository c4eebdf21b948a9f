//! Checks for what Bevy would panic without: a display and a graphics adapter.

use bevy::tasks::block_on;

const WITHOUT_A_WINDOW: &str = "`emptychair sim last-stand` plays without one";

pub fn check() -> Result<(), String> {
    if !has_display() {
        return Err(format!(
            "there is no display to open a window on; {WITHOUT_A_WINDOW}"
        ));
    }
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    match block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default())) {
        Ok(_) => Ok(()),
        Err(_) => Err(format!(
            "there is no graphics adapter to draw a window with; {WITHOUT_A_WINDOW}"
        )),
    }
}

/// The sentence for a display that is named but does not answer, or lacks a library.
pub fn unusable_display(cause: &str) -> String {
    format!("the display cannot show a window ({cause}); {WITHOUT_A_WINDOW}")
}

fn has_display() -> bool {
    let named = |variable: &str| std::env::var_os(variable).is_some_and(|name| !name.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .into_iter()
            .any(named)
}
