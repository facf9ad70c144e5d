// known(@name): the viewer has heard the name, then or by now. Looking back in the story hides no entity.
<<heard_by(@name, ask.known)>>
