@echo off
rem The py launcher picks the newest Python, but not every installation has it.
setlocal
set "RUN_PYTHON=python"
where /q py && set "RUN_PYTHON=py -3"
%RUN_PYTHON% "%~dp0run" %*
exit /b %errorlevel%
