//! Embree 3 as an oracle and a peer. It is loaded at run time, so that everything else builds without it.

#![allow(unsafe_code, reason = "these are the calls of a C library, with the types of its headers")]

use anyhow::{Context, Result};
use libloading::Library;
use std::{ffi::c_void, mem::ManuallyDrop, ptr};

type Handle = *mut c_void;
type Occluded = unsafe extern "C" fn(Handle, *mut RayContext, *mut Ray);
type NewBuffer = unsafe extern "C" fn(Handle, u32, u32, u32, usize, usize) -> *mut u8;

const TRIANGLE_GEOMETRY: u32 = 0;
/// Each as the kind of buffer and the format of its items.
const INDICES: [u32; 2] = [0, 0x5003];
const VERTICES: [u32; 2] = [1, 0x9003];

#[repr(C, align(16))]
struct Ray {
    origin: [f32; 3],
    near: f32,
    way: [f32; 3],
    time: f32,
    far: f32,
    mask_id_flags: [u32; 3],
}

#[repr(C)]
struct RayContext {
    flags: u32,
    filter: *const c_void,
    instances: [u32; 8],
}

/// Some triangles, with Embree's default settings.
pub struct Embree {
    /// It is never unloaded, since threads of its own outlive the device.
    library: ManuallyDrop<Library>,
    device: Handle,
    scene: Handle,
    occluded: Occluded,
}

impl Embree {
    /// Fails if Embree is not installed.
    pub fn new(triangles: &[[[f32; 3]; 3]]) -> Result<Self> {
        let indices = Vec::from_iter(0..3 * triangles.len() as u32);
        unsafe {
            let library =
                Library::new("libembree3.so.3").context("install Debian's libembree-dev")?;
            let call = |name: &str| library.get::<unsafe extern "C" fn(Handle)>(name.as_bytes());
            let make =
                |name: &str| library.get::<unsafe extern "C" fn(Handle) -> Handle>(name.as_bytes());
            let device = make("rtcNewDevice")?(c"threads=1".as_ptr().cast_mut().cast());
            let scene = make("rtcNewScene")?(device);
            let geometry = library
                .get::<unsafe extern "C" fn(Handle, u32) -> Handle>(b"rtcNewGeometry")?(
                device,
                TRIANGLE_GEOMETRY,
            );
            let new_buffer = *library.get::<NewBuffer>(b"rtcSetNewGeometryBuffer")?;
            let buffers = [
                (INDICES, indices.as_ptr().cast::<u8>(), triangles.len()),
                (VERTICES, triangles.as_ptr().cast(), indices.len()),
            ];
            for ([kind, format], bytes, count) in buffers {
                new_buffer(geometry, kind, 0, format, 12, count)
                    .copy_from_nonoverlapping(bytes, 12 * count);
            }
            call("rtcCommitGeometry")?(geometry);
            library.get::<unsafe extern "C" fn(Handle, Handle) -> u32>(b"rtcAttachGeometry")?(
                scene, geometry,
            );
            call("rtcReleaseGeometry")?(geometry);
            call("rtcCommitScene")?(scene);
            let occluded = *library.get::<Occluded>(b"rtcOccluded1")?;
            Ok(Self { library: ManuallyDrop::new(library), device, scene, occluded })
        }
    }

    /// Whether no triangle is between two points.
    #[inline]
    pub fn is_open(&self, [from, to]: [[f32; 3]; 2]) -> bool {
        let way = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
        let mut ray = Ray {
            origin: from,
            near: 0.0,
            way,
            time: 0.0,
            far: 1.0,
            mask_id_flags: [u32::MAX, 0, 0],
        };
        let mut context = RayContext { flags: 0, filter: ptr::null(), instances: [u32::MAX; 8] };
        unsafe { (self.occluded)(self.scene, &mut context, &mut ray) };
        ray.far > 0.0
    }
}

impl Drop for Embree {
    fn drop(&mut self) {
        for (name, handle) in [("rtcReleaseScene", self.scene), ("rtcReleaseDevice", self.device)] {
            if let Ok(release) =
                unsafe { self.library.get::<unsafe extern "C" fn(Handle)>(name.as_bytes()) }
            {
                unsafe { release(handle) };
            }
        }
    }
}
