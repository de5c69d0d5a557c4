//! Chooses the GPU to run on.

use crate::catalog::Error;
use pollster::block_on;
use std::format;
use std::string::String;
use std::vec::Vec;

/// The fastest adapter that the environment variables allow.
pub fn choose_adapter() -> Result<wgpu::Adapter, Error> {
    let variable = |name: &str| -> String {
        std::env::var_os(name).unwrap_or_default().to_string_lossy().into_owned()
    };
    let (api, wanted) = (variable("WGPU_BACKEND"), variable("WGPU_ADAPTER_NAME"));
    let adapters_on = |backends: wgpu::Backends| -> Vec<wgpu::Adapter> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        descriptor.backends = backends;
        block_on(wgpu::Instance::new(descriptor).enumerate_adapters(backends))
    };
    let all = wgpu::Backends::PRIMARY;
    let apis = if api.is_empty() { all } else { all & wgpu::Backends::from_comma_list(&api) };
    let chosen = adapters_on(apis)
        .into_iter()
        .filter(|adapter| adapter.get_info().name.to_lowercase().contains(&wanted.to_lowercase()))
        .min_by_key(|adapter| match adapter.get_info().device_type {
            wgpu::DeviceType::DiscreteGpu => 0,
            wgpu::DeviceType::Cpu => 2,
            _ => 1,
        });
    chosen.ok_or_else(|| {
        let settings = [("WGPU_ADAPTER_NAME", &wanted), ("WGPU_BACKEND", &api)].into_iter();
        let settings: Vec<String> = settings
            .filter(|(_, value)| !value.is_empty())
            .map(|(name, value)| format!(" {name}={value:?}"))
            .collect();
        let matching = if settings.is_empty() { "" } else { " matches" };
        let present: Vec<String> = adapters_on(all).iter().map(describe).collect();
        let advice = match present.is_empty() {
            true => "none was found on Vulkan, Metal or DirectX. On Debian, mesa-vulkan-drivers \
                     and libvulkan1 give one in software"
                .into(),
            false => format!("this machine has {}", present.join("; ")),
        };
        Error::new(format!("no GPU adapter{matching}{}: {advice}", settings.join(" and")))
    })
}

/// An adapter's name and its API.
pub fn describe(adapter: &wgpu::Adapter) -> String {
    let info = adapter.get_info();
    format!("{} on {:?}", info.name, info.backend)
}
