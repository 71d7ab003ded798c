// A path, and what a unit may use on one.
using System;
using static Defilade.Native;

namespace Defilade
{
    /// <summary>A path. Use one again, and no search allocates for it.</summary>
    public sealed unsafe class Route : IDisposable
    {
        internal readonly RouteHandle Handle;

        /// <summary>An empty one. A smooth route runs in straight lines at any angle, and not in eight directions.</summary>
        public Route(bool smooth = false)
        {
            Check(dfl_route_new(out Handle));
            Check(dfl_route_set_smooth(Handle, smooth));
        }

        /// <summary>In metres, seen from above.</summary>
        public double Length
        {
            get
            {
                Check(dfl_route_length(Handle, out double length));
                return length;
            }
        }

        /// <summary>The start, each corner and the goal. It returns their number, and fills the span if all fit.</summary>
        public int Positions(Span<Point> buffer)
        {
            fixed (Point* first = buffer)
            {
                return Count(dfl_route_positions(Handle, first, (UIntPtr)buffer.Length, out UIntPtr count), count);
            }
        }

        /// <summary>Gives its memory back now. Otherwise the garbage collector does so in time.</summary>
        public void Dispose() => Handle.Dispose();
    }

    /// <summary>The areas, links, low passages and doors that a unit may use. A cost of infinity forbids.</summary>
    public sealed unsafe class Filter : IDisposable
    {
        internal readonly FilterHandle Handle;

        private static readonly FilterHandle None = new FilterHandle();

        /// <summary>One that pays the level's own costs, takes every link, does not crouch, and passes only open doors.</summary>
        public Filter() => Check(dfl_filter_new(out Handle));

        /// <summary>What a metre costs in the areas of a name.</summary>
        public void SetAreaCost(string name, float cost) => Check(dfl_filter_set_area_cost(Handle, name, cost));

        /// <summary>Multiplies the cost of the links of a kind.</summary>
        public void SetLinkCost(LinkKind kind, float factor) => Check(dfl_filter_set_link_cost(Handle, kind, factor));

        /// <summary>Whether it passes low passages.</summary>
        public void SetCrouch(bool crouches) => Check(dfl_filter_set_crouch(Handle, crouches));

        /// <summary>Whether it may open shut doors, and whether locked ones too.</summary>
        public void SetDoors(bool opens, bool unlocks = false) => Check(dfl_filter_set_doors(Handle, opens, unlocks));

        /// <summary>It may open this door, shut or locked.</summary>
        public void AddKey(uint door) => Check(dfl_filter_add_key(Handle, door));

        internal static FilterHandle HandleOf(Filter filter) => filter?.Handle ?? None;

        /// <summary>Gives its memory back now. Otherwise the garbage collector does so in time.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
