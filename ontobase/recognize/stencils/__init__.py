"""Form and layout templates. In the code they are stencils, as a `Template` is what is learnt of a web site."""
