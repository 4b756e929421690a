//! Opens the graphics device.
//!
//! Bevy would do this itself, but without telling wgpu of the display, and then OpenGL cannot draw to a window.
//! OpenGL is all that older machines and many virtual ones have.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper};
use bevy::render::settings::RenderCreation;
use bevy::winit::DisplayHandleWrapper;

pub(super) const NO_ADAPTER: &str = "no graphics adapter could be opened";

/// Stands in for `RenderPlugin`.
pub(super) struct RenderWithDisplay;

impl Plugin for RenderWithDisplay {
    fn build(&self, app: &mut App) {
        let display = app.world().resource::<DisplayHandleWrapper>().0.clone();
        let mut descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display));
        descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
        // A plugin cannot return an error; the caller turns this panic into a message.
        let render_creation = bevy::tasks::block_on(open(wgpu::Instance::new(descriptor))).expect(NO_ADAPTER);
        // The app may be asleep by the time that another thread would have compiled them, with nothing drawn.
        app.add_plugins(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() });
    }
}

/// Drawing cells asks little of a card, so a laptop's strong one is left asleep.
async fn adapter(instance: &wgpu::Instance) -> Option<wgpu::Adapter> {
    let chosen = wgpu::PowerPreference::from_env();
    // Linux lists first the card that drives the screen, and another may not be able to show anything there.
    if cfg!(target_os = "linux") && chosen.is_none() {
        let is_card = |adapter: &wgpu::Adapter| adapter.get_info().device_type != wgpu::DeviceType::Cpu;
        if let Some(card) = instance.enumerate_adapters(wgpu::Backends::all()).await.into_iter().find(is_card) {
            return Some(card);
        }
    }
    let power_preference = chosen.unwrap_or(wgpu::PowerPreference::LowPower);
    instance.request_adapter(&wgpu::RequestAdapterOptions { power_preference, ..default() }).await.ok()
}

async fn open(instance: wgpu::Instance) -> Option<RenderCreation> {
    let adapter = adapter(&instance).await?;
    let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..default() };
    let (device, queue) = adapter.request_device(&wanted).await.ok()?;
    Some(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
