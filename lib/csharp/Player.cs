// Reading a player's own scene and universe.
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
                IntPtr borrowed, copy;
                BptException.Check(Native.bpt_player_universe(held.Pointer, &borrowed));
                BptException.Check(Native.bpt_universe_clone(borrowed, null, &copy));
                return new Universe(copy);
            }
        }
    }

    public sealed partial class Scene
    {
        readonly Player player;

        internal Scene(Player player) : base(IntPtr.Zero) => this.player = player;

        internal override Handle Owner => (Handle)player ?? this;

        internal override IntPtr Pointer =>
            player == null ? handle : Native.bpt_player_scene(player.Pointer);
    }
}
