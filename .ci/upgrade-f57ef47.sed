s/pass\.cover\((.*), (&shader)\)/\1.draw_fullscreen(\2)/
