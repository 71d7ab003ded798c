//! Where a level lies in Bevy's space.

use bevy_math::Vec3;

/// The two axes that a level's ground runs along.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plane {
    /// For 3D games: y is up.
    #[default]
    Xz,
    /// For 2D games.
    Xy,
    /// For 2D games with a file from Tiled or LDtk, whose y runs down: the map hangs under the x axis.
    XyFlipped,
}

impl Plane {
    /// With the ground along x and z. In 2D, z only orders the sprites.
    pub(crate) fn upright(self, point: Vec3) -> Vec3 {
        match self {
            Self::Xz => point,
            Self::Xy => Vec3::new(point.x, 0.0, point.y),
            Self::XyFlipped => Vec3::new(point.x, 0.0, -point.y),
        }
    }

    /// The reverse of that.
    pub(crate) fn laid(self, point: Vec3) -> Vec3 {
        match self {
            Self::Xz => point,
            Self::Xy => Vec3::new(point.x, point.z, 0.0),
            Self::XyFlipped => Vec3::new(point.x, -point.z, 0.0),
        }
    }

    /// The axis that leaves the ground.
    pub(crate) fn normal(self) -> Vec3 {
        if self == Self::Xz { Vec3::Y } else { Vec3::Z }
    }

    /// The way that an entity looks before it is turned.
    pub(crate) fn forward(self) -> Vec3 {
        if self == Self::Xz { Vec3::NEG_Z } else { Vec3::X }
    }
}
