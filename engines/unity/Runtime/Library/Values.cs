// The plain values that cross the C interface. Their fields are in its order.
using System;
using System.Runtime.InteropServices;

namespace Defilade
{
    /// <summary>How a call ended.</summary>
    public enum Status { Ok, NullPointer, ShortBuffer, BadArgument, BadFile, Internal, NoMemory }

    /// <summary>What an object means for movement.</summary>
    public enum Role { WalkOn, WalkThrough, Obstacle }

    /// <summary>How a link is taken.</summary>
    public enum LinkKind { Other, Drop, Jump, Ladder, Lift, Teleport }

    /// <summary>Who gets through a door: everyone, those who open doors, or those with its key.</summary>
    public enum DoorState { Open, Shut, Locked }

    /// <summary>What an agent is doing.</summary>
    public enum AgentState { Moving, Waiting, OnLink, Arrived, NoWay }

    /// <summary>Something that <see cref="World.Lines"/> draws.</summary>
    public enum Overlay { Regions, Chokes, Cover, Links }

    /// <summary>A call that failed, with its cause.</summary>
    public sealed class DefiladeException : Exception
    {
        internal DefiladeException(Status status, string message) : base(message)
        {
            Status = status;
        }

        /// <summary>The kind of failure.</summary>
        public Status Status { get; }
    }

    /// <summary>A position in the level's own coordinates. A 2D level uses X and Y. In 3D, a height of NaN stands for the floor's.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Point
    {
        /// <summary>A coordinate.</summary>
        public readonly double X, Y, Z;

        /// <summary>From its coordinates.</summary>
        public Point(double x, double y, double z = 0)
        {
            X = x;
            Y = y;
            Z = z;
        }

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>An open space between chokes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Region
    {
        /// <summary>It lasts through edits.</summary>
        public readonly uint Id;
        /// <summary>In square metres.</summary>
        public readonly float Area;
        /// <summary>Its widest place.</summary>
        public readonly Point Centre;
    }

    /// <summary>A narrow place between two regions.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Choke
    {
        /// <summary>It lasts through edits.</summary>
        public readonly uint Id;
        /// <summary>Its middle.</summary>
        public readonly Point Position;
        /// <summary>In metres.</summary>
        public readonly float Width;
        /// <summary>The region on one side.</summary>
        public readonly uint Region, OtherRegion;
        private readonly byte isCritical;

        /// <summary>Whether there is no other way between its sides.</summary>
        public bool IsCritical => isCritical != 0;
    }

    /// <summary>A listener that a noise has reached.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Heard
    {
        private readonly UIntPtr listener;
        /// <summary>The metres that the noise has come.</summary>
        public readonly float Distance;
        /// <summary>The last corner on its way.</summary>
        public readonly Point From;

        /// <summary>Its place among the listeners.</summary>
        public int Listener => (int)listener;
    }

    /// <summary>An agent as it is now.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Agent
    {
        /// <summary>Its id in its crowd.</summary>
        public readonly uint Id;
        /// <summary>What it is doing.</summary>
        public readonly AgentState State;
        /// <summary>That of its feet.</summary>
        public readonly Point Position;
        /// <summary>In the level's own units a second.</summary>
        public readonly Point Velocity;
        /// <summary>While it is on a link, the kind of that.</summary>
        public readonly LinkKind LinkKind;
        /// <summary>And its tag.</summary>
        public readonly uint LinkTag;
        private readonly byte asksForDoor;
        private readonly uint door;
        private readonly byte isCrouched;

        /// <summary>The shut door that it has come to.</summary>
        public uint? Door => asksForDoor != 0 ? door : (uint?)null;

        /// <summary>Whether it is in a low passage.</summary>
        public bool IsCrouched => isCrouched != 0;
    }

    /// <summary>In metres and seconds. Start from <see cref="Default"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct AgentOptions
    {
        private readonly UIntPtr size;
        /// <summary>Default 0.3, 3.5 and 10.</summary>
        public float Radius, Speed, Acceleration;

        /// <summary>The library's defaults.</summary>
        public static unsafe AgentOptions Default
        {
            get
            {
                Native.Check(Native.dfl_agent_options_init(out AgentOptions options, (UIntPtr)sizeof(AgentOptions)));
                return options;
            }
        }
    }

    /// <summary>In metres and degrees. Start from <see cref="Default"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct BakeOptions
    {
        private readonly UIntPtr size;
        /// <summary>Default 0.2. NaN suits it to the scene's size.</summary>
        public float CellSize;
        /// <summary>The agents' headroom, highest step, steepest slope and deepest water.</summary>
        public float AgentHeight, Step, Slope, Wade;
        /// <summary>NaN, the default, is no water and no crouching.</summary>
        public float WaterLevel, CrouchHeight;
        /// <summary>The furthest that agents drop from a ledge, and the widest gap that they jump. Default 0.</summary>
        public float Drop, Jump;

        /// <summary>The library's defaults.</summary>
        public static unsafe BakeOptions Default
        {
            get
            {
                Native.Check(Native.dfl_bake_options_init(out BakeOptions options, (UIntPtr)sizeof(BakeOptions)));
                return options;
            }
        }
    }
}
