//! Runs GLSL ES in a compute shader through EGL. Mesa's llvmpipe computes `mediump` in 16 bits.

#![expect(unsafe_code, reason = "EGL is a C library")]

use crate::harness::{Call, Compiler, Run};
use crate::vulkan;
use rimlight::shaders::Language;
use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr::null;

pub const GLES: Compiler = Compiler { name: "gles", language: Language::Glsl, compile };

type Handle = *const c_void;

const PLATFORM_SURFACELESS: u32 = 0x31dd;
const CONTEXT_VERSION: i32 = 0x3098;
const NONE: i32 = 0x3038;
const COMPUTE_SHADER: u32 = 0x91b9;
const LINK_STATUS: u32 = 0x8b82;
const STORAGE_BUFFER: u32 = 0x90d2;
const DYNAMIC_READ: u32 = 0x88e9;

/// A context that is current on the thread that made it.
struct Context(libloading::Library);

/// Calls a function of EGL or of OpenGL ES, with the types that its specification gives it.
macro_rules! call {
    ($context:expr, $name:ident($($value:expr => $ty:ty),*) $(-> $result:ty)?) => {{
        let address = $context.address(&CString::new(stringify!($name)).unwrap());
        // SAFETY: each use states the function's signature, and passes pointers that outlive the call.
        let function = unsafe { std::mem::transmute::<Handle, extern "C" fn($($ty),*) $(-> $result)?>(address) };
        function($($value),*)
    }};
}

impl Context {
    fn new() -> Self {
        // SAFETY: loading EGL runs only its own set-up.
        let egl =
            Self(unsafe { libloading::Library::new("libEGL.so.1") }.expect("Debian's libegl1"));
        let display = call!(egl, eglGetPlatformDisplay(PLATFORM_SURFACELESS => u32, null() => Handle, null() => Handle) -> Handle);
        call!(egl, eglInitialize(display => Handle, null() => Handle, null() => Handle) -> u32);
        let version = [CONTEXT_VERSION, 3, NONE];
        let context = call!(egl, eglCreateContext(display => Handle, null() => Handle, null() => Handle, version.as_ptr() => *const i32) -> Handle);
        let is_current = call!(egl, eglMakeCurrent(display => Handle, null() => Handle, null() => Handle, context => Handle) -> u32);
        assert!(
            !context.is_null() && is_current == 1,
            "EGL needs Debian's libegl-mesa0 and libgl1-mesa-dri"
        );
        egl
    }

    fn address(&self, name: &CStr) -> Handle {
        // SAFETY: this is the signature that EGL gives it.
        let find =
            unsafe { self.0.get::<extern "C" fn(*const c_char) -> Handle>(b"eglGetProcAddress") };
        let address = find.unwrap()(name.as_ptr());
        assert!(!address.is_null(), "there is no {name:?}");
        address
    }

    fn use_program(&self, source: &str) {
        let source = CString::new(source).unwrap();
        let program = call!(self, glCreateShaderProgramv(COMPUTE_SHADER => u32, 1 => i32, &source.as_ptr() => &*const c_char) -> u32);
        let (mut is_linked, mut log) = (0, [0; 4096]);
        call!(self, glGetProgramiv(program => u32, LINK_STATUS => u32, &mut is_linked => &mut i32));
        call!(self, glGetProgramInfoLog(program => u32, 4096 => i32, null() => Handle, log.as_mut_ptr() => *mut u8));
        assert!(is_linked == 1, "{:?}", CStr::from_bytes_until_nul(&log));
        call!(self, glUseProgram(program => u32));
    }

    /// Runs the program on two buffers, and reads the second.
    fn compute(&self, buffers: [&[f32]; 2], workgroups: u32) -> Vec<f32> {
        let mut names = [0; 2];
        call!(self, glGenBuffers(2 => i32, &mut names => &mut [u32; 2]));
        for ((binding, name), numbers) in (0..).zip(names).zip(buffers) {
            call!(self, glBindBufferBase(STORAGE_BUFFER => u32, binding => u32, name => u32));
            call!(self, glBufferData(STORAGE_BUFFER => u32, size_of_val(numbers) => usize, numbers.as_ptr() => *const f32, DYNAMIC_READ => u32));
        }
        call!(self, glDispatchCompute(workgroups => u32, 1 => u32, 1 => u32));
        call!(self, glMemoryBarrier(u32::MAX => u32));
        let mapped = call!(self, glMapBufferRange(STORAGE_BUFFER => u32, 0 => usize, size_of_val(buffers[1]) => usize, 1 => u32) -> *const f32);
        assert!(!mapped.is_null());
        // SAFETY: so many floats are mapped until the buffer is deleted.
        let results = unsafe { std::slice::from_raw_parts(mapped, buffers[1].len()) }.to_vec();
        call!(self, glDeleteBuffers(2 => i32, &names => &[u32; 2]));
        results
    }
}

/// Each call gets a program of its own when it is run.
fn compile<'a>(library: &str, calls: &'a [Call]) -> Run<'a> {
    let (context, library) =
        (Context::new(), format!("precision highp float;\nlayout(std430) buffer;\n{library}"));
    Box::new(move |which, rows| {
        let (call, function) = (&calls[which..=which], calls[which].function);
        context.use_program(&vulkan::glsl(&library, call).replacen(
            "#version 450",
            "#version 310 es",
            1,
        ));
        let count = function.count_rows(rows)?;
        let blank = vec![f32::NAN; count.next_multiple_of(vulkan::WORKGROUP) * function.outputs()];
        let workgroups = count.div_ceil(vulkan::WORKGROUP) as u32;
        let mut results = context.compute([&vulkan::job(call, 0, rows), &blank], workgroups);
        results.truncate(count * function.outputs());
        Ok(results)
    })
}
