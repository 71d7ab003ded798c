// What a world is baked from.
using System;
using static Defilade.Native;

namespace Defilade
{
    /// <summary>Triangles to bake, in right-handed coordinates with y up.</summary>
    public sealed unsafe class Scene : IDisposable
    {
        internal readonly SceneHandle Handle;

        /// <summary>An empty one.</summary>
        public Scene() => Check(dfl_scene_new(out Handle));

        /// <summary>Copies a mesh whose fronts are wound counter-clockwise: three floats for each vertex, and three indices for each triangle.</summary>
        public void AddMesh(ReadOnlySpan<float> vertices, ReadOnlySpan<int> triangles, Role role = Role.WalkOn)
        {
            if (vertices.Length % 3 != 0 || triangles.Length % 3 != 0)
            {
                throw new ArgumentException("a mesh has three numbers for each vertex, and three for each triangle");
            }
            fixed (float* corners = vertices)
            fixed (int* indices = triangles)
            {
                Check(dfl_scene_add_mesh(Handle, corners, (UIntPtr)(vertices.Length / 3), indices, (UIntPtr)(triangles.Length / 3), role));
            }
        }

        /// <summary>Names and places the mesh that was added last. The transform is 16 numbers, column by column, and may mirror.</summary>
        public void PlaceLast(string name, ReadOnlySpan<double> transform, bool blocksSight = true)
        {
            fixed (double* first = transform[..16])
            {
                Check(dfl_scene_place_last(Handle, name, first, blocksSight));
            }
        }

        /// <summary>Makes that mesh an area, on which a metre costs so much.</summary>
        public void SetLastArea(string name, float cost) => Check(dfl_scene_set_last_area(Handle, name, cost));

        /// <summary>Adds a ladder, a lift or the like. The tag is a number of the game's own.</summary>
        public void AddLink(LinkKind kind, in Point from, in Point to, bool isTwoWay = true, uint tag = 0) => Check(dfl_scene_add_link(Handle, kind, from, to, isTwoWay, tag));

        /// <summary>What no seeder reaches is blocked.</summary>
        public void AddSeeder(in Point at) => Check(dfl_scene_add_seeder(Handle, at.X, at.Y, at.Z));

        /// <summary>Gives its memory back now. Otherwise the garbage collector does so in time.</summary>
        public void Dispose() => Handle.Dispose();
    }

    /// <summary>A 2D level: open ground with outlines on it, in the game's own units.</summary>
    public sealed unsafe class Drawing : IDisposable
    {
        internal readonly DrawingHandle Handle;

        /// <summary>Between two opposite corners. A tile is so many units wide, and counts as a metre.</summary>
        public Drawing(in Point corner, in Point opposite, double tile) => Check(dfl_drawing_new(corner, opposite, tile, out Handle));

        /// <summary>Adds a wall, or a pit that can be seen over. Each corner is two numbers.</summary>
        public void Add(ReadOnlySpan<double> corners, bool blocksSight = true)
        {
            fixed (double* first = corners)
            {
                Check(dfl_drawing_add(Handle, first, (UIntPtr)(corners.Length / 2), blocksSight));
            }
        }

        /// <summary>Gives its memory back now. Otherwise the garbage collector does so in time.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
