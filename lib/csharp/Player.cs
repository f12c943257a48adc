// What a player lends: its scene, and its universe.
using System;

namespace Bpt
{
    public sealed unsafe partial class Player
    {
        Scene scene;

        /// <summary>
        /// The capture to draw. It follows the player through every update, and closes with it.
        /// Capture nothing into it.
        /// </summary>
        public Scene Scene => scene ?? (scene = new Scene(this));

        /// <summary>A copy of the universe at the drawn tick.</summary>
        public Universe CloneUniverse()
        {
            using (var held = Hold(this, "player", true))
            {
                IntPtr lent, copy;
                BptException.Check(Native.bpt_player_universe(held.Pointer, &lent));
                BptException.Check(Native.bpt_universe_clone(lent, null, &copy));
                return new Universe(copy);
            }
        }
    }

    public sealed partial class Scene
    {
        readonly Player lender;

        internal Scene(Player lender) : base(IntPtr.Zero) => this.lender = lender;

        internal override Handle Owner => (Handle)lender ?? this;

        internal override IntPtr Pointer =>
            lender == null ? handle : Native.bpt_player_scene(lender.Pointer);
    }
}
