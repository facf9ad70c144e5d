// ended(@claim): the claim has ended by the view's story time, as far as the viewer has heard.
CASE WHEN @claim.ends <= ask.at THEN true ELSE EXISTS { <<endings(_ending, @claim)>> AND <<begun(_ending)>> } END
