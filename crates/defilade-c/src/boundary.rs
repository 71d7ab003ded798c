//! Errors, pointers, buffers and option structs between C and Rust.

use defilade::Cell;
use std::{
    cell::RefCell,
    ffi::{CStr, CString, c_char},
    mem::MaybeUninit,
    panic::{AssertUnwindSafe, catch_unwind},
};

/// How a call ended. After anything but OK, `dfl_last_error` has the cause.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum DflStatus {
    Ok = 0,
    /// A pointer that is needed is null.
    NullPointer = 1,
    /// A buffer is too short. Where the call gives a count, that is the length needed.
    ShortBuffer = 2,
    /// A value, a cell or an option cannot be worked with.
    BadArgument = 3,
    /// A file cannot be read, or is faulty.
    BadFile = 4,
    /// A fault in the library. Free the handles that the call could change.
    Internal = 5,
    /// The work needs more memory than there is.
    NoMemory = 6,
}

/// A cell: x right and y down from the top left.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct DflCell {
    pub x: i32,
    pub y: i32,
}

impl From<Cell> for DflCell {
    fn from(Cell { x, y }: Cell) -> Self {
        Self { x, y }
    }
}

impl From<DflCell> for Cell {
    fn from(DflCell { x, y }: DflCell) -> Self {
        Self::new(x, y)
    }
}

pub struct Failure(DflStatus, String);

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl From<defilade::Error> for Failure {
    fn from(error: defilade::Error) -> Self {
        match error {
            defilade::Error::Memory { .. } => Self(DflStatus::NoMemory, error.to_string()),
            _ => bad(error),
        }
    }
}

impl From<defilade_formats::Error> for Failure {
    fn from(error: defilade_formats::Error) -> Self {
        let status = match error.core_error() {
            Some(defilade::Error::Memory { .. }) => DflStatus::NoMemory,
            _ => DflStatus::BadFile,
        };
        Self(status, error.to_string())
    }
}

pub fn bad(cause: impl ToString) -> Failure {
    Failure(DflStatus::BadArgument, cause.to_string())
}

thread_local!(static LAST_ERROR: RefCell<CString> = RefCell::default());

/// The cause of this thread's last failure, as UTF-8. It lasts until that thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_last_error() -> *const c_char {
    LAST_ERROR.with_borrow(|message| message.as_ptr())
}

/// Every call's body runs in this, so that no panic reaches C.
pub fn guard(work: impl FnOnce() -> Result) -> DflStatus {
    let Failure(status, message) = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => return DflStatus::Ok,
        Ok(Err(failure)) => failure,
        Err(_) => Failure(
            DflStatus::Internal,
            "a fault in Defilade; standard error has its place".to_owned(),
        ),
    };
    LAST_ERROR.set(CString::new(message.replace('\0', " ")).unwrap_or_default());
    status
}

pub fn need<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| Failure(DflStatus::NullPointer, format!("{name} is null")))
}

pub fn put<T>(out: Option<&mut MaybeUninit<T>>, name: &str, value: T) -> Result {
    need(out, name).map(|out| _ = out.write(value))
}

/// The handle is null unless `make` succeeds.
pub fn create<T>(
    out: Option<&mut MaybeUninit<*mut T>>,
    make: impl FnOnce() -> Result<T>,
) -> DflStatus {
    guard(|| {
        let out = need(out, "out")?.write(std::ptr::null_mut());
        make().map(|made| *out = Box::into_raw(Box::new(made)))
    })
}

pub unsafe fn slice<'a, T>(first: *const T, len: usize, name: &str) -> Result<&'a [T]> {
    if len > isize::MAX as usize / size_of::<T>() {
        return Err(bad(format!("{name} cannot have {len} entries")));
    } else if len == 0 {
        return Ok(&[]);
    }
    need((!first.is_null()).then_some(()), name)?;
    // SAFETY: it is not null, and the caller vouches for the length.
    Ok(unsafe { std::slice::from_raw_parts(first, len) })
}

pub unsafe fn cells(first: *const DflCell, len: usize, name: &str) -> Result<Vec<Cell>> {
    // SAFETY: as the caller's.
    Ok(unsafe { slice(first, len, name) }?.iter().map(|&cell| cell.into()).collect())
}

pub unsafe fn text<'a>(first: *const c_char, name: &str) -> Result<&'a str> {
    need((!first.is_null()).then_some(()), name)?;
    // SAFETY: it is not null, and the caller vouches for its end.
    unsafe { CStr::from_ptr(first) }.to_str().map_err(|_| bad(format!("{name} is not UTF-8")))
}

/// Writes all the values, or none.
pub unsafe fn fill<T>(
    buffer: *mut T,
    capacity: usize,
    values: impl ExactSizeIterator<Item = T>,
) -> Result {
    if capacity < values.len() {
        let message =
            format!("the buffer has room for {capacity} entries, but {} are needed", values.len());
        return Err(Failure(DflStatus::ShortBuffer, message));
    }
    need((values.len() == 0 || !buffer.is_null()).then_some(()), "the buffer")?;
    // SAFETY: it is not null, and the caller vouches for the capacity.
    (0..capacity).zip(values).for_each(|(place, value)| unsafe { buffer.add(place).write(value) });
    Ok(())
}

/// The same, and tells their number either way.
pub unsafe fn list<T>(
    buffer: *mut T,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    values: impl ExactSizeIterator<Item = T>,
) -> Result {
    put(count, "count", values.len())?;
    // SAFETY: as the caller's.
    unsafe { fill(buffer, capacity, values) }
}

/// A struct of plain numbers that starts with its own size, and only ever grows at its end.
pub trait Options: Copy {
    fn defaults() -> Self;
}

fn check_size<T>(size: usize) -> Result {
    match (size_of::<usize>()..=size_of::<T>()).contains(&size) {
        true => Ok(()),
        false => Err(bad(format!(
            "the options say that they have {size} bytes; initialise them, with the header of this library"
        ))),
    }
}

pub unsafe fn init<T: Options>(options: *mut T, size: usize) -> DflStatus {
    guard(|| {
        need((!options.is_null()).then_some(()), "options")?;
        check_size::<T>(size)?;
        // SAFETY: both have `size` bytes, and the first field is the size.
        unsafe {
            std::ptr::copy_nonoverlapping(
                std::ptr::from_ref(&T::defaults()).cast::<u8>(),
                options.cast(),
                size,
            );
            options.cast::<usize>().write(size);
        }
        Ok(())
    })
}

/// Null stands for the defaults, as do the fields that an older caller lacks.
pub unsafe fn read<T: Options>(options: *const T) -> Result<T> {
    let mut filled = T::defaults();
    if !options.is_null() {
        // SAFETY: the first field is the size, both have that many bytes, and any bits are a valid number.
        unsafe {
            let size = options.cast::<usize>().read();
            check_size::<T>(size)?;
            std::ptr::copy_nonoverlapping(
                options.cast::<u8>(),
                std::ptr::from_mut(&mut filled).cast(),
                size,
            );
        }
    }
    Ok(filled)
}

/// C may pass any number for an enum, so each comes as a number.
pub fn pick<T: Copy>(what: &str, number: u32, choices: &[T]) -> Result<T> {
    choices.get(number as usize).copied().ok_or_else(|| bad(format!("there is no {what} {number}")))
}
