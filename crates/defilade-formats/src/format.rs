//! From a file's name to its reader.
//!
//! The extension decides, in any letter case. A `.json` file is Tiled's or LDtk's, as its keys tell. A name such as
//! `Tank0Level0Map.raw`, `.bmp` or `.png` is a Battlefield 1942 search map, in which black is free. A level that is
//! all wall, all free or one cell wide is valid.

use crate::{
    Error, Level, ReadOptions, Result, baked, file,
    heightmap::{self, Heights},
    mesh::Casting,
    moving_ai, text,
};
use defilade_core::{Layer, Object};
use std::path::Path;

/// A kind of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `.txt`: one character a cell.
    Text,
    /// `.map`: a Moving AI benchmark map.
    MovingAi,
    /// `.png`, `.pgm` (also `.pbm` and `.ppm`) or `.bmp`: light is free and dark is blocked.
    Image,
    /// `.dfl`: a terrain with its analysis.
    Baked,
    /// `.tmx` or `.tmj`: a Tiled map, in XML or JSON.
    Tiled,
    /// `.ldtk`: an LDtk project.
    Ldtk,
    /// `.npy`: a NumPy array, in which 0 is blocked.
    Npy,
    /// `.csv` or `.tsv`: a grid of numbers, in which 0 is blocked.
    Csv,
    /// `.obj`: Wavefront meshes.
    Obj,
    /// `.gltf` or `.glb`: a glTF 2.0 scene.
    Gltf,
    /// `.raw`: a heightmap with no header, of 8 or 16 bits as its length tells.
    Raw,
    /// `.r8`: the same, of 8 bits.
    Raw8,
    /// `.r16`: the same, of 16 bits.
    Raw16,
    /// `.toml`: a project, which names other files.
    Project,
    /// A Battlefield 1942 search map, named as in `Tank0Level0Map.raw`.
    SearchMap,
    /// Its uncompressed copy at this level, named as in `Tank0Level0Map8Bit.raw`.
    SearchMap8Bit(u32),
    /// Its picture, in which black is free, named as in `Tank0Level0Map.bmp` or `.png`.
    SearchMapImage,
    /// `.r32` or `.f32`: a heightmap of floats with no header.
    Raw32,
    /// `.tif` or `.tiff`: a heightmap, which may be a GeoTIFF.
    Tiff,
    /// `.exr`: an OpenEXR heightmap.
    Exr,
    /// `.npz`: NumPy arrays, of which one is read.
    Npz,
    /// `.world`: Tiled maps, joined.
    TiledWorld,
}

/// What one file other than a project holds.
pub(crate) enum Content {
    Grid(Box<Level>),
    Heights(Heights),
    Objects(Vec<Object>),
}

/// What reading gathers, over all the files of one level.
pub(crate) struct Reading {
    pub casting: Casting,
    pub warnings: Vec<String>,
    /// Whether a reader has drawn a grid with the cell size of the options.
    pub has_sized_cells: bool,
}

impl Reading {
    pub(crate) fn new(options: &ReadOptions) -> Self {
        Self { casting: Casting::new(&options.roles), warnings: Vec::new(), has_sized_cells: false }
    }
}

impl Format {
    /// The format that a file's name stands for, in any letter case. A `.json` file has none: its
    /// keys tell whether it is Tiled's or LDtk's.
    pub fn from_path(path: &Path) -> Option<Self> {
        #[cfg(feature = "bf1942")]
        if let Some(format) = crate::bf1942::format_of(path) {
            return Some(format);
        }
        Some(match path.extension()?.to_ascii_lowercase().to_str()? {
            "txt" => Self::Text,
            "map" => Self::MovingAi,
            "png" | "pgm" | "pbm" | "ppm" | "bmp" => Self::Image,
            "dfl" => Self::Baked,
            "tmx" | "tmj" => Self::Tiled,
            "ldtk" => Self::Ldtk,
            "npy" => Self::Npy,
            "csv" | "tsv" => Self::Csv,
            "obj" => Self::Obj,
            "gltf" | "glb" => Self::Gltf,
            "raw" => Self::Raw,
            "r8" => Self::Raw8,
            "r16" => Self::Raw16,
            "r32" | "f32" => Self::Raw32,
            "tif" | "tiff" => Self::Tiff,
            "exr" => Self::Exr,
            "npz" => Self::Npz,
            "world" => Self::TiledWorld,
            "toml" => Self::Project,
            _ => return None,
        })
    }

    /// As [`Format::from_path`], but it looks into a `.json` file, and fails with the formats that there are.
    pub fn of_file(path: &Path, bytes: &[u8]) -> Result<Self> {
        #[cfg(any(feature = "ldtk", feature = "tiled"))]
        if is_json(path) {
            return crate::plan::source::json_format(&file::text(bytes));
        }
        Self::from_path(path).ok_or_else(|| {
            Error::new(
                "this is not a level file; use .obj, .gltf, .glb, .tmx, .tmj, .world, .ldtk, .png, .pgm, \
                 .bmp, .raw, .r16, .r32, .tif, .exr, .npy, .npz, .csv, .txt, .map, .dfl or a .toml project",
            )
        })
    }

    /// A file's format and its bytes.
    pub(crate) fn load(path: &Path) -> Result<(Self, Vec<u8>)> {
        let file = file::open(path)?;
        // A file of an unknown kind is refused unread.
        if !is_json(path) {
            Self::of_file(path, &[])?;
        }
        let bytes = file::read(file)?;
        Ok((Self::of_file(path, &bytes)?, bytes))
    }

    /// `folder` is where the files that it refers to are.
    pub(crate) fn parse(
        self,
        bytes: &[u8],
        folder: Option<&Path>,
        options: &ReadOptions,
        reading: &mut Reading,
    ) -> Result<Content> {
        if bytes.is_empty() {
            return Err(Error::new("this file is empty; save or export the level again"));
        }
        if bytes.starts_with(b"version https://git-lfs") {
            return Err(Error::new(
                "this is a Git LFS pointer, not the file itself; fetch it with `git lfs pull`",
            ));
        }
        defilade_core::require_memory("reading this file", self.bytes_to_parse(bytes))?;
        let Reading { casting, warnings, has_sized_cells } = reading;
        *has_sized_cells = matches!(self, Self::Tiled | Self::TiledWorld | Self::Ldtk);
        let grid = |level: Level| Content::Grid(level.into());
        let ground = |samples: Layer| Content::Heights(samples.into());
        #[cfg(feature = "arrays")]
        let array = |values: Layer, csv: Option<&str>, are_heights: bool| match are_heights
            || options.wants_heights()
        {
            true => heightmap::from_array(&values, options).map(ground),
            false => crate::mask::level(&values, csv, options).map(grid),
        };
        let mut raw = |bits| heightmap::parse_raw(bytes, bits, options, warnings).map(ground);
        let content = match self {
            #[cfg(feature = "images")]
            Self::Image if options.wants_heights() => {
                heightmap::parse_image(bytes, options, warnings).map(ground)
            }
            #[cfg(feature = "images")]
            Self::Image => crate::picture::parse(bytes, options).map(grid),
            Self::Raw => raw(None),
            Self::Raw8 => raw(Some(8)),
            Self::Raw16 => raw(Some(16)),
            Self::Raw32 => raw(Some(32)),
            #[cfg(feature = "elevation")]
            Self::Tiff => heightmap::tiff::parse(bytes, options, warnings).map(Content::Heights),
            #[cfg(feature = "elevation")]
            Self::Exr => heightmap::open_exr::parse(bytes, options, warnings).map(ground),
            #[cfg(feature = "arrays")]
            Self::Npy => array(crate::array::parse_grid(bytes)?, None, false),
            #[cfg(feature = "arrays")]
            Self::Npz => {
                let (name, values) = crate::npz::parse(bytes, options.tiles.level.as_deref())?;
                array(values, None, crate::plan::names::is_heights(&name))
            }
            #[cfg(feature = "arrays")]
            Self::Csv => {
                let text = file::text(bytes);
                array(crate::table::parse(&text)?, Some(&text), false)
            }
            _ if options.wants_heights() => Err(Error::new(
                "--heightmap needs a .png, .pgm or .bmp image, a raw file or an array",
            )),
            #[cfg(feature = "bf1942")]
            Self::SearchMap | Self::SearchMap8Bit(_) | Self::SearchMapImage => {
                crate::bf1942::parse_level(bytes, self, options).map(grid)
            }
            Self::Text => text::parse(&file::text(bytes)).map(grid),
            Self::MovingAi => moving_ai::parse(&file::text(bytes)).map(grid),
            Self::Baked => baked::parse(bytes).map(grid),
            #[cfg(feature = "tiled")]
            Self::Tiled => crate::tiled::parse(&file::text(bytes), folder, &options.tiles)?
                .level(options)
                .map(grid),
            #[cfg(feature = "tiled")]
            Self::TiledWorld => {
                crate::tiled::world::parse(&file::text(bytes), folder, &options.tiles)?
                    .level(options)
                    .map(grid)
            }
            #[cfg(feature = "ldtk")]
            Self::Ldtk => crate::ldtk::parse(&file::text(bytes), folder, &options.tiles)?
                .level(options)
                .map(grid),
            #[cfg(feature = "obj")]
            Self::Obj => crate::mesh::obj::parse(
                &file::text(bytes),
                options.up.unwrap_or_default(),
                casting,
                warnings,
            )
            .map(Content::Objects),
            #[cfg(feature = "gltf")]
            Self::Gltf => crate::mesh::gltf::parse(bytes, folder, options, casting, warnings)
                .map(Content::Objects),
            #[cfg(feature = "projects")]
            Self::Project => {
                Err(Error::new("a project cannot be the source of another; name its level files"))
            }
            #[allow(unreachable_patterns, reason = "it is reached where a feature is off")]
            _ => Err(Error::new(format!(
                "this build cannot read the format {self:?}; turn on its cargo feature, or bake the level to a .dfl file"
            ))),
        };
        match content? {
            Content::Heights(heights) => heights.checked(warnings).map(Content::Heights),
            other => Ok(other),
        }
    }

    /// For the formats whose need follows their length. The others ask once they know their size.
    fn bytes_to_parse(self, bytes: &[u8]) -> usize {
        match self {
            Self::Tiled | Self::Ldtk => 8 * bytes.len(),
            Self::Obj | Self::Gltf => 4 * bytes.len(),
            Self::Text | Self::MovingAi => bytes.len() / 2,
            _ => 0,
        }
    }

    /// The warnings for options that a file of this format passes over.
    pub(crate) fn unused(self, content: &Content, options: &ReadOptions) -> Vec<String> {
        let is_grid = matches!(content, Content::Grid(_));
        let is_mesh = matches!(content, Content::Objects(_));
        let is_tiles = matches!(self, Self::Tiled | Self::TiledWorld | Self::Ldtk);
        let is_array = matches!(self, Self::Npy | Self::Npz | Self::Csv);
        let is_raw = matches!(self, Self::Raw | Self::Raw8 | Self::Raw16 | Self::Raw32);
        let is_image = matches!(self, Self::Image | Self::SearchMap8Bit(_) | Self::SearchMapImage);
        let has_values = is_raw || is_image || is_array || matches!(self, Self::Tiff | Self::Exr);
        let plain = ReadOptions::default();
        let has_rules = options.agent != plain.agent
            || options.band.is_some()
            || options.bounds.is_some()
            || options.water_level.is_some();
        let checks = [
            (
                options.threshold != plain.threshold,
                is_image && is_grid,
                "--threshold applies to images",
            ),
            (options.invert, has_values, "--invert applies to images, heightmaps and arrays"),
            (
                options.big_endian || options.raw_size.is_some(),
                is_raw,
                "--raw-size and --big-endian apply to raw heightmaps",
            ),
            (
                !options.tiles.collision.is_empty(),
                is_tiles || is_array && is_grid,
                "--collision applies to Tiled and LDtk files and grids of numbers",
            ),
            (
                options.tiles.level.is_some(),
                is_tiles || matches!(self, Self::Gltf | Self::Npz),
                "--level applies to LDtk, glTF, .world and .npz files",
            ),
            (
                options.roles != plain.roles || options.up.is_some(),
                is_mesh,
                "roles, --cost, --door and --up apply to meshes",
            ),
            (
                options.scale.is_some() || options.centre_ray,
                is_tiles || !is_grid,
                "--scale and --centre-ray apply to meshes, heightmaps and tile maps",
            ),
            (
                has_rules,
                !is_grid,
                "the agent, --drop, --jump, water, --band and --bounds apply to meshes and heightmaps",
            ),
            (options.profile.is_some(), false, "--agent applies to projects"),
        ];
        checks
            .iter()
            .filter(|(is_given, applies, _)| *is_given && !applies)
            .map(|(.., text)| format!("{text} only"))
            .collect()
    }
}

fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}
