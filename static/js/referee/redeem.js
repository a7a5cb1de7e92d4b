// A person who opens the link need not tap. A link preview runs no script, so it stays outside.
document.querySelector("form")?.submit();
